name: Release note
on:
  pull_request:
    types: [opened, edited, reopened, synchronize, labeled, unlabeled, ready_for_review]
  merge_group:

permissions:
  contents: read
  pull-requests: write

concurrency: release-note-${{ github.event.pull_request.number || github.sha }}

jobs:
  release-note:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      # Each pull request is reviewed by its own copy of relnote, so never change the event to pull_request_target.
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./
