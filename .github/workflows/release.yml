# Builds a wheel and a binary for each system, and attaches them to a draft release of the tag.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - name: Build the binary
        env:
          NAME: dasapada-${{ matrix.target }}
          PROGRAM: target/release/dasapada${{ matrix.suffix }}
        run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 build --release --locked --bin dasapada
          "$PROGRAM" run draughts --games 32
          mkdir dist "$NAME"
          cp "$PROGRAM" README.md LICENSE-* crates/report/OFL.txt "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: "2_28"
          args: --release --locked --out dist --target-dir target/wheel
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -m dasapada perft chess 3
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
