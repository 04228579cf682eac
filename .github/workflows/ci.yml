name: Test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  ONNXRUNTIME_NODE_INSTALL: skip

jobs:
  build:
    name: ${{ matrix.os }}, Node ${{ matrix.node }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu builds the Linux packages, because hnswlib-node then needs its C library or later.
          - { os: ubuntu-22.04, node: 24, package: true }
          - { os: windows-latest, node: 24, package: true }
          - { os: macos-latest, node: 24, package: true }
          - { os: ubuntu-22.04, node: 20, package: false }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/cache@v4
        with:
          path: .cache/models
          key: models-${{ hashFiles('main/embedding/**') }}
      - if: runner.os == 'Linux'
        name: Install a virtual display
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb xauth libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 fonts-noto-cjk \
            trayer imagemagick
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - if: matrix.package
        run: npm run test:package
      - if: matrix.package
        run: npm run package
      - if: matrix.package
        uses: actions/upload-artifact@v4
        with:
          name: ecc-intent-${{ runner.os }}
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb
          if-no-files-found: error
