name: diffhalo

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, unlabeled, edited]
  merge_group:

permissions:
  contents: read
  pull-requests: write

jobs:
  context:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: diffhalo-${{ github.event.pull_request.number || github.ref }}
      cancel-in-progress: true
    steps:
      - uses: OWNER/diffhalo@main
        with:
          fail-on: dangling-reference, stale-caller, missing-implementation
          model: ${{ vars.DIFFHALO_MODEL }}
          model-key: ${{ secrets.DIFFHALO_MODEL_KEY }}
