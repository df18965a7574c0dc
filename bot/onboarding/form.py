"""Chooses the changelog that releases go into, for `relnote init`, and tells whether titles became its entries."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.history.finding import package_of
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.text.shapes import parts_of
from bot.text.versions import release_in_name

_FEWEST_PAIRS = 5
_PAGE = re.compile(r"(?:^|/)[^./]+$|\.(?:md|markdown|mdx|rst|txt)$", re.IGNORECASE)


def main_changelog(notes: Sequence[EarlierNote], files: Sequence[str]) -> str | None:
    """Pick the project's own changelog, or else that of its largest package. A file for one release is neither.

    `files` have given notes too, even if each of those is now counted for another file that repeats it.
    """
    counts = Counter(note.path for note in notes if note.path and not note.is_fragment)
    whole = [path for path in dict.fromkeys([*counts, *files]) if _PAGE.search(path) and not release_in_name(path)]
    # CHANGELOG-old.md may well be longer than the CHANGELOG.md that it was cut from.
    stems = {path.rpartition(".")[0] or path for path in whole}
    cut_from = tuple(stem + mark for stem in stems for mark in "-_.")
    whole = [path for path in whole if not path.rpartition(".")[0].startswith(cut_from)]
    return min(whole, key=lambda path: (bool(package_of(path)), "/" in path, -counts[path]), default=None)


def resembles_titles(notes: Sequence[EarlierNote], merged: Sequence[Pull]) -> bool:
    """Whether many entries share most of their words with the title of their pull request."""
    titles = {pull.number: set(parts_of(pull.title)) for pull in merged if pull.number}
    pairs = [(set(parts_of(note.text)), titles[note.pr]) for note in notes if note.pr in titles]
    alike = sum(len(words & title) >= max(len(words), len(title)) / 2 for words, title in pairs)
    return alike >= max(_FEWEST_PAIRS, len(pairs) / 3)
