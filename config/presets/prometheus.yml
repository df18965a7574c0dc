# Prometheus: one note a line, as "[TYPE] Component: Text."
always_ask: true
dialect:
  markers: [release-notes, release-note]
  types: [FEATURE, ENHANCEMENT, PERF, BUGFIX, SECURITY, CHANGE]
  default_type: ENHANCEMENT
  note_per_line: true
publisher:
  name: Prometheus' check
  exact_marker: true
  one_line: true
  none_words: [NONE]
style:
  tense: imperative
  capital: free
  terms: {Prometheus: plain, PromQL: plain, TSDB: plain, OTLP: plain, Alertmanager: plain}
rules:
  maybe-action-required: off # [CHANGE] says it.
changelog:
  sections:
    Security: [SECURITY]
    Changes: [CHANGE]
    Features: [FEATURE]
    Enhancements: [ENHANCEMENT, PERF, "*"]
    Bug fixes: [BUGFIX]
