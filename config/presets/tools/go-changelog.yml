# go-changelog: typed blocks in `.changelog/N.txt`.
notes:
  origins: [files]
  tool: go-changelog
