name: Wheels
on: workflow_dispatch
jobs:
  linux-x86_64:
    runs-on: ubuntu-22.04
    strategy: &pythons
      matrix:
        python: [py3.10, py3.11, py3.12, py3.13, py3.14]
    steps: &build
      - run: ./ci/build
  macos-arm64:
    runs-on: macos-15
    strategy: *pythons
    steps: *build
  windows-x86_64:
    runs-on: windows-2025
    strategy: *pythons
    steps: *build
