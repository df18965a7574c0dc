"""Completing the config from the form of the project's changelog."""

import re
from collections import Counter
from typing import Any

from bot.notes.entries import entry_spans, headings, wording_in

_RECENT_LINES = 400
_REFERENCE_NUMBER = re.compile(r"(?<=[#/`\[-])\d+\b(?![-./])")


def from_changelog(text: str | None) -> dict[str, Any]:
    """Learn the sections and the form of an entry from the top of a changelog."""
    lines = (text or "").removeprefix("\ufeff").replace("\r", "").split("\n", _RECENT_LINES)[:_RECENT_LINES]
    found = list(headings(lines))
    first_release = next((it.line for it in found if not it.is_section), 0)
    titles = Counter(it.title for it in found if it.is_section and it.line > first_release)
    entries = ("\n".join(lines[span.start : span.stop]) for span in entry_spans(lines))
    forms = Counter(filter(None, (_entry_form(entry) for entry in entries if not entry.startswith("  "))))
    return {
        "sections": [title for title, _ in titles.most_common(20)],
        "entry": next((form for form, _ in forms.most_common() if len(form) <= 200), None),
    }


def _entry_form(entry: str) -> str | None:
    """An entry with placeholders for its words and its number. The names of people are left out.

    One with several numbers is no model, since a draft knows only its pull request's.
    """
    start, end = wording_in(entry)
    after = " ".join(entry[end:].split())
    form = entry[:start] + "{text}" + (f" {after}" if after and "@" not in after else "")
    return _REFERENCE_NUMBER.sub("{number}", form) if len(set(_REFERENCE_NUMBER.findall(form))) < 2 else None
