# Reno: a YAML file for each change in `releasenotes/notes`, with its notes under their sections.
notes:
  origins: [files]
  tool: reno
