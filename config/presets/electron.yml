# Electron: a "Notes:" line, or bullets under it, in the past tense.
always_ask: true
dialect:
  form: line
  markers: ["Notes:"]
  none: none
publisher:
  name: Electron's clerk
  exact_marker: true
  bullet: "*"
  one_line: true
  none_words: [none, "no", nothing, no notes, no-notes, no_notes]
style:
  tense: past
  capital: upper
  final_period: require
  terms: {Electron: plain, Chromium: plain, macOS: plain, Linux: plain, Node.js: plain, DevTools: plain}
rules:
  maybe-action-required: off
