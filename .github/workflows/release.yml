name: Release

# Tags the version in package.json. See docs/contributing.md.
on: workflow_dispatch

permissions: {}

concurrency: release

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      # The read-only token stays, for listing a private repository's tags.
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --no-audit --no-fund
      - run: npm run release check
      - run: .ci/run
      - run: npm run check-install

  # A job of its own, so that no dependency runs beside a token that can push.
  tag:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: node scripts/release.ts tag
