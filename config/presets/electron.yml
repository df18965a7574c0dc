# Electron: a "Notes:" line, or bullets under it, in the past tense.
dialect:
  form: line
  markers: ["Notes:"]
  none: none
style:
  tense: past
  capital: upper
  final_period: require
  terms: {Electron: plain, Chromium: plain, macOS: plain, Linux: plain, Node.js: plain, DevTools: plain}
rules:
  maybe-action-required: off
