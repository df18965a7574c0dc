# scriv: a piece of the changelog for each change, in `changelog.d`.
notes:
  origins: [files]
  tool: scriv
