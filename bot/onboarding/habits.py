"""How a project's latest notes are written, and how they would fare under a config."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.history.index import History
from bot.history.vocabulary import Vocabulary
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.engine import LONGEST_NOTE, check_note
from bot.settings.config import Config
from bot.text.english.words import is_english_word

LATEST_NOTES = 300
_ENOUGH_NOTES = 5
# Below this share, a rule would correct too many of the project's own authors.
_CLEAR_MAJORITY = 0.7
_NEARLY_ALL = 0.9
_BOLD_PREFIX = re.compile(r"^\*\*([^*:\n]{1,60})(?::\*\*|\*\*:)")
_COMMIT_LINK = re.compile(r" \(\[[0-9a-f]{7,40}\]\([^()\s]+\)\)$")


@dataclass(frozen=True, slots=True)
class Habit:
    value: str
    evidence: str


@dataclass(frozen=True, slots=True)
class Trial:
    passed: int
    tried: int
    findings: list[tuple[str, int]]
    """Rules, with the number of notes that each speaks up on, the most first."""

    def goes_against_habit(self, rule: str) -> bool:
        spared = self.tried - dict(self.findings).get(rule, 0)
        return self.tried >= _ENOUGH_NOTES and spared < _CLEAR_MAJORITY * self.tried


def latest_notes(history: History) -> list[Note]:
    """As their authors wrote them, before a changelog tool set the prefix in bold and linked the commit."""
    texts = (note.text for note in history.notes[:LATEST_NOTES] if len(note.text) <= LONGEST_NOTE)
    return [Note(_COMMIT_LINK.sub("", _BOLD_PREFIX.sub(r"\1:", text))) for text in texts]


def style_habits(notes: list[Note]) -> dict[str, Habit]:
    """By key of `style`. A key is left out when too few notes speak to it."""
    english = [note for note in notes if note.is_english]
    found = {
        "tense": _habit(map(_tense, english), {"past": "are in the past tense", "imperative": "are imperative"}),
        "capital": _habit(map(_capital, english), {"upper": "start with a capital", "lower": "start in lower case"}),
        "final_period": _habit(map(_end, english), {"require": "end in a full stop", "forbid": "have no full stop"}),
    }
    return {key: habit for key, habit in found.items() if habit}


def _habit(votes: Iterable[str | None], phrases: dict[str, str]) -> Habit | None:
    counts = Counter(filter(None, votes))
    if counts.total() < _ENOUGH_NOTES:
        return None
    usual = max(phrases, key=counts.__getitem__)
    evidence = f"{counts[usual] or 'none'} of {counts.total()} notes {phrases[usual]}"
    if counts[usual] >= _CLEAR_MAJORITY * counts.total():
        return Habit(usual, evidence)
    return Habit("free", f"only {evidence}" if counts[usual] else evidence)


def _tense(note: Note) -> str | None:
    verb = note.verb
    if not verb or verb.base == verb.past:
        return None
    return {"past": "past", "base": "imperative"}.get(verb.form, "other")


def _capital(note: Note) -> str | None:
    word = note.opening.text if note.opening else ""
    if not (word.isalpha() and word[1:].islower() and is_english_word(word.lower())):
        return None
    return "upper" if word[0].isupper() else "lower"


def _end(note: Note) -> str | None:
    last = note.text.rstrip()[-1:]
    if "\n" in note.text.strip():
        return None
    return "require" if last == "." else "forbid" if last.isalnum() or last == "`" else None


def usual_prefixes(notes: list[Note]) -> tuple[list[str], bool]:
    """The components before a colon, the most used first, and whether nearly every note has one of them."""
    vocabulary = Vocabulary(EarlierNote(note.text) for note in notes)
    names = (vocabulary.prefix(note.prefix.text.strip("`")) for note in notes if note.prefix)
    used = Counter(filter(None, names))
    return [name for name, _ in used.most_common()], used.total() >= max(2 * _ENOUGH_NOTES, _NEARLY_ALL * len(notes))


def try_on(notes: list[Note], config: Config, history: History) -> Trial:
    context = Context(Pull(), config, history)
    spoken = [{hit.rule.name for hit in check_note(note, context)[0]} for note in notes]
    findings = Counter(rule for rules in spoken for rule in sorted(rules))
    return Trial(sum(not rules for rules in spoken), len(notes), findings.most_common())
