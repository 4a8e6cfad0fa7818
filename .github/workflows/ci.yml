name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # Starting a process costs several times as much on Windows.
    timeout-minutes: ${{ matrix.os == 'ubuntu-latest' && 30 || 90 }}
    env:
      JUNRO_EDITOR: desktop
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm test
      # One suite's failure does not hide what the next would find.
      - if: ${{ !cancelled() }}
        run: npm run test:repositories
      - if: runner.os == 'Linux'
        run: npm run test:faults
      - run: npm run package
      - if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum npm run test:host
      - if: runner.os != 'Linux'
        run: npm run test:host
      - if: runner.os == 'Linux'
        uses: actions/upload-artifact@v4
        with:
          name: junro-vsix
          path: junro.vsix
