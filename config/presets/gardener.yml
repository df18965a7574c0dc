# Gardener: one block for each note, with its category and audience on the fence.
always_ask: true
dialect:
  markers: ["{type} {audience}"]
  types: [breaking, noteworthy, feature, bugfix, doc, other]
  audiences: [operator, user, developer, dependency]
  default_type: other
style:
  tense: free
rules:
  maybe-action-required: off # The breaking category says it.
changelog:
  sections:
    Breaking changes: [breaking]
    Noteworthy: [noteworthy]
    New features: [feature]
    Bug fixes: [bugfix]
    Documentation: [doc]
    Others: [other, "*"]
