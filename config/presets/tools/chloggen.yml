# chloggen: a YAML file in `.chloggen`, with the components from its settings.
notes:
  origins: [files]
  tool: chloggen
