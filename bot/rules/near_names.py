"""Names in a note that the diff lacks, but nearly has."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from bot.change.diff.facts import Diff
from bot.change.diff.hunks import changed_lines
from bot.notes.note import Note
from bot.text.english.words import possible_lemmas
from bot.text.prose import BLOCK, LINK, Word
from bot.text.shapes import LONGEST_NAME, Shape, differing_part, is_inflection, is_near_miss, parts_of, shape_of

_NAME = re.compile(r"(?<![\w-])--[A-Za-z](?:[\w.-]*\w)?|[A-Za-z]\w*+")
_IDENTIFIERS = (Shape.FLAG, Shape.CONSTANT, Shape.SNAKE, Shape.CAMEL, Shape.PASCAL)
_SHORTEST = 7
_MOST_NAMES = 20
_LEAST_LIKENESS = 80


def near_names(note: Note, diff: Diff) -> Iterator[tuple[Word, str]]:
    """Find each such name, with the diff's. In a diff that is not whole, the name may stand in the unread part."""
    if not (diff.patches and diff.is_whole):
        return
    from rapidfuzz import fuzz, process

    text, candidates = _index(diff)
    words = (Word(it[0], *it.span()) for it in _NAME.finditer(note.text) if note.prose[it.start()] not in LINK + BLOCK)
    for word in islice((it for it in words if _is_identifier(it.text)), _MOST_NAMES):
        if _occurs(word.text, text):
            continue
        close = process.extract(word.text, candidates, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, limit=3)
        # A note that has both names, as for a renaming, means them to differ.
        others = (name for name, _, _ in close if name not in note.text.replace(word.text, ""))
        if meant := next((name for name in others if _is_slip(word.text, name)), None):
            yield word, meant


@lru_cache(maxsize=1)
def _index(diff: Diff) -> tuple[str, list[str]]:
    """All the text of the diff, and the names on its changed lines."""
    changed = "\n".join(changed_lines(patch, sign) for patch in diff.patches.values() for sign in "+-")
    names = dict.fromkeys([*(fact.thing.name for fact in diff.facts), *_NAME.findall(changed)])
    text = "\n".join([*names, *diff.patches.values()])
    return text, [name for name in names if _SHORTEST <= len(name) <= LONGEST_NAME and not name.isdigit()]


def _is_identifier(word: str) -> bool:
    return len(word) >= _SHORTEST and shape_of(word) in _IDENTIFIERS


def _occurs(name: str, text: str) -> bool:
    """Whether the diff has the name. Prose may add a plural, a capital, or a metric's namespace."""
    if name.startswith("--"):
        return bool(re.search(rf"""(?:--|["'`]){re.escape(name[2:])}(?![\w-])""", text))
    if shape_of(name) is Shape.SNAKE:
        parts = name.split("_")
        tails = ["_".join(parts[start:]) for start in range(1, min(3, len(parts) - 1))]
        return bool(re.search(rf"{name}\b", text)) or any(f'"{tail}"' in text for tail in tails)
    forms = [name, *(possible_lemmas(name) if name[0].isupper() and name.endswith("s") else ())]
    return any(re.search(rf"{form[1:]}(?![a-z])", text) for form in forms)


def _is_slip(written: str, name: str) -> bool:
    """Whether they differ as a slip does, in spelling, case or number, and not by a word such as min for max."""
    if written.startswith("--") != name.startswith("--"):
        return False
    ours, theirs = parts_of(written), parts_of(name)
    if ours == theirs:
        # The same words in another convention are the same thing in another place, such as a tag and its field.
        return written.startswith("--") or (shape_of(written) is shape_of(name) and written[1:] != name[1:])
    if len(ours) != len(theirs):
        return "".join(ours) == "".join(theirs) and shape_of(written) is shape_of(name)
    pair = differing_part(written, name)
    if pair and is_inflection(*pair):
        return shape_of(written) is shape_of(name) and (shape_of(name) is not Shape.PASCAL or len(ours) > 2)
    return is_near_miss(written, name)
