"""Descriptions with a known verdict."""

KUBERNETES = "preset: kubernetes"
NEEDED = "do-not-merge/release-note-label-needed"


def block(note):
    return f"```release-note\n{note}\n```\n"


GOOD = block("Added a `--colour` flag to the export command.")
UNTIDY = block("add a `--colour` flag to the export command")
NONE = block("NONE")
MISSING = "No note here."
