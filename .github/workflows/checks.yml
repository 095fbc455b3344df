# The checks that need neither the outside data nor other programs. `.ci/run` has the full set.
name: checks

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings

  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --workspace --locked
      - run: cargo install --locked --path crates/cli --root dist --target-dir target
      - run: cargo install --locked --path crates/studio --root dist --target-dir target
      - run: cp README.md LICENSE-APACHE LICENSE-MIT dist/bin
      - uses: actions/upload-artifact@v4
        with:
          name: formicary-${{ runner.os }}-${{ runner.arch }}
          path: dist/bin
