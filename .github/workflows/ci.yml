name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      # `xtask ci` fails on any warning, and each release of Rust adds new ones.
      # Raise this version in a commit that also fixes what it finds.
      RUSTUP_TOOLCHAIN: "1.95.0"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile default
      - run: cargo xtask ci
      - run: cargo xtask dist

  # Players install with the latest Rust, so the tests run there too, without the lints.
  stable:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable xtask test
