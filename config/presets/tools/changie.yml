# Changie: a YAML file for each note, with the folder, kinds and fields from `.changie.yaml`.
notes:
  origins: [files]
  tool: changie
