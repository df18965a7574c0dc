# Changesets: a file in `.changeset` that names the packages and their bumps.
notes:
  origins: [files]
  tool: changesets
