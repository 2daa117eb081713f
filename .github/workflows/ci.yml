name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qq --yes git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && .ci/run
      - name: The action passes correct code
        uses: ./
        with:
          paths: test/cases/device/clean_guarded_intrinsic.cu
          args: --strict
