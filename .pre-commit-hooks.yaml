- id: relnote
  name: Check and fix the release note
  description: Reviews the branch's release note and applies the safe fixes. A branch with no note yet passes.
  entry: relnote check --fix --allow-missing
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
- id: relnote-required
  name: Require a release note
  description: Stops the push of a branch whose release note is missing or has an error.
  entry: relnote check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
