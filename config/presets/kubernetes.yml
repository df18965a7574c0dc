# Kubernetes, and projects that came from Prow's release-note plugin.
labels:
  note: release-note
  action_required: release-note-action-required
  none: release-note-none
  missing: do-not-merge/release-note-label-needed
require_note_for: [kind/deprecation]
changelog:
  form: kubernetes
