name: CI
on: [push, pull_request]
jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - run: ./ci/lint
  test:
    needs: lint
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
        compiler: [gcc-13, gcc-14, clang-18, clang-19]
        backend: [cpu, vulkan]
        build: [Debug, Release]
        exclude:
          - { os: macos-15, compiler: gcc-13 }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
      - run: ./ci/build
