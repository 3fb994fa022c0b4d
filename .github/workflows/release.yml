name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # The oldest Rust that the crates promise. A new release could otherwise fail the lints of any change.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  native:
    strategy:
      matrix:
        # The oldest Linux, so that the libraries load wherever its C library or a later one is.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      - run: cargo xtask dist native
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.os }}
          path: |
            target/dist
            !target/dist/stage

  pack:
    needs: native
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/rust
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v4
        with:
          pattern: native-*
          merge-multiple: true
          path: target/dist
      - run: cargo xtask dist pack
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: target/dist/*.*
