name: Rust
description: Installs the toolchain that RUSTUP_TOOLCHAIN names, and restores what earlier runs built.
runs:
  using: composite
  steps:
    - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      shell: bash
    - uses: Swatinem/rust-cache@v2
      with:
        workspaces: |
          . -> target
          . -> target/checks
