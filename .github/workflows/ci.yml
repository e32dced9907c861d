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
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        # The oldest that the CLI supports, and the one that the Action runs on.
        node: [20, 24]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - if: runner.os == 'Linux'
        run: .ci/run
      # Lint, types, generated files, Redis and the browser do not depend on the system, so Linux checks them for all.
      - if: runner.os != 'Linux'
        run: npm ci --no-audit --no-fund
      - if: runner.os != 'Linux'
        run: npm test
      - run: npm run check-install
