name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # The oldest Rust that the crates promise. A new release could otherwise fail the lints of any change.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      # The real maps are other people's data, and are not in the repository.
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: bash .ci/run --except ignored
      - run: cargo test --package xtask -- --ignored
      - run: PATH="$PATH:$PWD/target/tools/bin" cargo xtask ci advisories

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # Tests compare some files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      - run: cargo test --workspace

  top-down:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      - run: cargo xtask ci top-down

  slow-builds:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/install-tools
      - run: PATH="$PATH:$PWD/target/tools/bin" cargo xtask ci all-platforms all-fuzz

  engines:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: chickensoft-games/setup-godot@v2
        with:
          version: 4.6.3
          use-dotnet: false
      - run: sudo apt-get update && sudo apt-get install --yes mono-devel
      - run: cargo xtask ci godot dist

  wine:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64 wine
      - run: rustup target add x86_64-pc-windows-gnu
      - run: cargo xtask ci windows

  packages:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      - run: cargo xtask package

  semver:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: ./.github/rust
      - run: cargo install --locked cargo-semver-checks
      - run: cargo xtask semver "$BASE"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
