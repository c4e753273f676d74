name: Docs
on: push
jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - run: ./ci/build
      - run: echo "::set-output name=site::build/html"
