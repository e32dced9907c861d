name: diffhalo

on:
  pull_request:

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
