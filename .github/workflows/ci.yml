# This workflow passes actionlint, but it has never been run.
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

jobs:
  # Debian, since the tests take SwiftShader and Chromium from its packages.
  linux:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # With micromamba on PATH, wgtune installs lavapipe, which is faster than SwiftShader and has f16.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        # Dawn's binary is built for macOS 26. Windows has a software adapter of its own.
        os: [macos-26, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      # Tests compare the text of shaders and of output.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      # It exits with 1 where there is only a software adapter.
      - run: node dist/cli/main.js doctor || [ $? -eq 1 ]
      - run: npm run demo
      - run: npm test
