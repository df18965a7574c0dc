"""Keeping other people's text from steering a terminal."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with each control character, except tab and newline, shown as a replacement character."""
    # In a CI log, `##[` starts a workflow command anywhere on a line.
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n")).replace("##[", "##\u200b[")
