# Shows the leads as code scanning alerts, on the lines that the pull request adds.
name: diffhalo code scanning

on: pull_request

permissions:
  contents: read
  pull-requests: read
  security-events: write
  # Only a private repository needs this one.
  actions: read

jobs:
  leads:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      # The upload reads the files to tell its alerts apart. Nothing in them is run.
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false
      - uses: OWNER/diffhalo@main
        id: halo
        with:
          comment: false
      - if: ${{ !cancelled() && steps.halo.outputs.sarif-path != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.halo.outputs.sarif-path }}
          category: diffhalo
          ref: refs/pull/${{ github.event.pull_request.number }}/head
          sha: ${{ github.event.pull_request.head.sha }}
