# A tag such as v0.2.0 makes a draft release with the archives, the npm package and the image. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  PYTHONUTF8: "1"

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x64 }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64 }
          - { runner: macos-15, platform: darwin-arm64 }
          - { runner: macos-15-intel, platform: darwin-x64 }
          - { runner: windows-2025, platform: win32-x64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build
        run: |
          PARLOR=$(scripts/build-release)
          echo "PARLOR=$PARLOR" >>"$GITHUB_ENV"
      - name: Play and verify
        run: |
          "$PARLOR" serve --data trial --no-rate-limits &
          curl --fail --retry 20 --retry-all-errors --retry-delay 1 http://127.0.0.1:4000/readyz
          "$PARLOR" load --url http://127.0.0.1:4000 --game holdem --rooms 2 --seconds 3
          kill $!
          "$PARLOR" verify --data trial
      - name: Pack
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          scripts/package out/release
          [[ $PLATFORM != linux-* ]] || scripts/package-image out/release
          mkdir -p "out/binaries/$PLATFORM"
          cp "$PARLOR" "out/binaries/$PLATFORM/"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: out

  draft:
    needs: binary
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v5
        with:
          path: out
          merge-multiple: true
      - name: Pack the npm package
        run: |
          npm ci --include=dev --no-audit --no-fund
          chmod +x out/binaries/linux-x64/parlor
          PARLOR=$PWD/out/binaries/linux-x64/parlor PARLOR_BINARIES=out/binaries scripts/package-npm out/release
          cd out/release
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
      - name: Make a draft release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes out/release/*
