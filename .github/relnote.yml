# Notes go in the pull request's description, and their style is learnt from the changelog.
history:
  paths: [CHANGELOG.md] # docs/history.md and docs/releases.md are only named like changelogs.
changelog:
  path: CHANGELOG.md
exempt:
  paths: [.ci/*, .github/*, CHANGELOG.md, CONTRIBUTING.md, README.md, docs/*, tests/*]
