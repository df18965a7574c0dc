# Moby: an optional note in the imperative. An empty block means that there is none.
always_ask: true
dialect:
  markers: [markdown changelog]
  empty: none
  none: ""
style:
  tense: imperative
rules:
  maybe-action-required: off
