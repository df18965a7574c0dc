# towncrier: a file for each note, with the folder and the types from its settings.
notes:
  origins: [files]
  tool: towncrier
