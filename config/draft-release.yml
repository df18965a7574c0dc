# Save this as .github/workflows/draft-release.yml.
name: Draft release
on:
  push:
    branches: [main]
permissions:
  contents: write
  pull-requests: read
jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/relnote@main
