"""Changelogs made to be slow or large to read. Each is an opening, and a piece that is repeated to fill a size."""

CHANGELOGS = {
    "short entries": ("", "- Fixed the clock of the server again and again and again. (#1, @ada)\n"),
    "empty bullets": ("", "-\n"),
    "one long line": ("- ", "a "),
    "one long entry": ("- a\n", "  more words of one entry that never comes to an end\n"),
    "nested bullets": ("", "- " * 24 + "a\n"),
    "one line of markers": ("", "- "),
    "nested quotes": ("", "> " * 12 + "a\n" + "b" * 70 + "\n"),
    "groups of groups": ("", "- a\n  - b (#1)\n    - c (#2)\n    - d (#3)\n  - e (#4)\n" + " " * 200 + "\n"),
    "unclosed fence": ("```\n", "- a line that looks like an entry but is inside of the fence\n"),
    "headings": ("", "# " + "[1." * 60 + "\n"),
    "open brackets": ("- ", "["),
    "links": ("- ", "[a](b"),
    "module paths": ("- ", "a.b"),
    "credits that never close": ("", "- a " + "(#1, @a, " * 110 + ".\n"),
    "bare numbers": ("", "- a " + "#1 " * 330 + "x.\n"),
    "bare links": ("", "- a " + "http://a/pull/1 " * 60 + "x.\n"),
    "slashes": ("", "- a " + ("(" + "a/" * 45 + " ") * 10 + ".\n"),
    "spaces": ("- a", " "),
    "blank lines in an entry": ("- a\n  - b\n", " " * 50 + "\n"),
    "stray paragraphs": (
        "",
        "- a\n\n" + "words that have fallen out of an entry, with a credit like it has (#1, @ada)\n\n" * 9,
    ),
    "tracker ids": ("", "- " + "[AB-1](u) " * 100 + "x\n"),
    "action required": ("- ", "no action required "),
}


def filled(shape, size):
    opening, piece = shape
    return opening + piece * ((size - len(opening)) // len(piece))
