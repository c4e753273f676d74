name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 90
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: bash
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          path-type: inherit
          pacboy: >-
            gcc:p cmake:p ninja:p pkgconf:p qt6-base:p qt6-charts:p qt6-svg:p qt6-tools:p qtkeychain:p curl-winssl:p
            nlohmann-json:p sqlitecpp:p tl-expected:p yaml-cpp:p libarchive:p pcre2:p
      - run: cmake --preset dev -DCMAKE_COMPILE_WARNING_AS_ERROR=OFF && cmake --build --preset dev
      - run: ctest --preset dev --parallel 4
        env:
          QT_QPA_FONTDIR: C:/Windows/Fonts

  macos:
    runs-on: macos-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: brew install ninja pkgconf qt qtkeychain nlohmann-json sqlitecpp tl-expected yaml-cpp libarchive pcre2
      - run: |
          cmake --preset dev -DCMAKE_COMPILE_WARNING_AS_ERROR=OFF -DCMAKE_PREFIX_PATH="$(brew --prefix libarchive)"
          cmake --build --preset dev
      - run: ctest --preset dev --parallel 3
      - run: macdeployqt build/dev/runboard.app
