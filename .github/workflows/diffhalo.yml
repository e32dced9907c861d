name: diffhalo

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]

permissions:
  contents: read
  pull-requests: write

jobs:
  context:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: diffhalo-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    steps:
      # Only here, to run the pull request's own build of the Action. Other repositories need no checkout.
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          # Here a failure is a fault in the pull request itself.
          fail-on-error: true
