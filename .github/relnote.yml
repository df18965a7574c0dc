# Notes go in the pull request's description, and their style is learnt from the changelog.
history:
  paths: [CHANGELOG.md] # docs/releases.md is only named like a changelog.
changelog:
  path: CHANGELOG.md
exempt:
  paths: [.ci/*, .github/*, CHANGELOG.md, CONTRIBUTING.md, README.md, docs/*, tests/*]
