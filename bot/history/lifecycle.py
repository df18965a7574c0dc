"""Checking a note against what earlier notes said of the same thing: added, promoted, removed or reverted.

`own` is the number of the pull request under review, whose own earlier note never counts against it.
"""

import re
from collections.abc import Iterator

from bot.history.duplicates import is_later_version, undoes
from bot.history.finding import is_kept_after_release
from bot.history.index import History
from bot.history.search import plain_terms
from bot.history.statements import Claim, Event, Stage, claims_in
from bot.model.earlier import EarlierNote
from bot.text.english.verbs import Deed, stem_pattern
from bot.text.shapes import READ_CHARACTERS, parts_of
from bot.text.versions import recency

_MOST_CLAIMS = 10
_COMPARED = 10
_SET_BACK = re.compile(rf"\b(?:{stem_pattern(Deed.REVERT, Deed.DEMOTE)}|roll(?:ed|s)? back|back to\b)", re.IGNORECASE)
_GONE = re.compile(rf"\b{stem_pattern(Deed.REMOVE, Deed.REVERT, Deed.RENAME)}", re.IGNORECASE)
_WARNED = re.compile(r"deprecat|obsolete|no-?op\b|no effect|(?:be|for) remov", re.IGNORECASE)
# Reasons for which a removal needs no earlier warning.
_SAYS_WHY = re.compile(
    r"(?<!not )(?<!never )(?<!without )deprecat|\b(?:obsolete|no-?op|no effect|alpha|experimental|unused|ineffective"
    r"|non-?functional|no longer (?:needed|used|necessary)|never (?:used|worked|released))\b",
    re.IGNORECASE,
)
_SPENT_GATE = re.compile(
    r"\b(?:ga(?:.?e?d)?|stable|general(?:ly)?.availab\w+|locked|graduated|unconditional\w*|always enabled)\b", re.I
)


def stages_reached(text: str, history: History, own: int | None) -> Iterator[tuple[Claim, Stage, EarlierNote]]:
    """Yield each promotion that is old news, with the stage that an earlier note gave and that note."""
    if _SET_BACK.search(text):
        return
    for claim in _claims(text, Event.STAGED):
        latest = next(((before.stage, note) for before, note in history.claims_about(claim, own) if before.stage), None)
        if not latest or not claim.stage:
            continue
        stage, earlier = latest
        # An unreleased note with another stage is superseded instead.
        is_old_news = stage == claim.stage or (stage > claim.stage and earlier.release)
        if is_old_news and not _undone_since(earlier, claim, history, _SET_BACK):
            yield claim, stage, earlier


def added_before(text: str, history: History, own: int | None) -> Iterator[tuple[Claim, EarlierNote]]:
    """Yield each addition that an earlier note has already announced, with that note."""
    for claim in _claims(text, Event.ADDED):
        earlier = next((note for before, note in history.claims_about(claim, own) if before.event is Event.ADDED), None)
        if earlier and not _undone_since(earlier, claim, history, _GONE):
            yield claim, earlier


def removed_unwarned(text: str, history: History, own: int | None) -> Iterator[tuple[Claim, EarlierNote | None]]:
    """Yield each removal that no note warned of, with the first note that has the name, if any has."""
    if _SAYS_WHY.search(text) or not history.notes[-1].release:
        return
    for claim in _claims(text, Event.REMOVED):
        mentions = history.mentioning(claim.name, own)
        if claim.sort not in ("flag", "option", "field", "feature gate") or (mentions and not mentions[-1].release):
            continue
        around = [*mentions, *_in_plain_words(claim.name, history)]
        texts = [f"{note.kind} {note.text[:READ_CHARACTERS]}" for note in around]
        # A gate has done its work once its feature is stable.
        is_spent = claim.sort == "feature gate" and any(map(_SPENT_GATE.search, [text, *texts]))
        if not (is_spent or any(map(_WARNED.search, texts))):
            yield claim, mentions[-1] if mentions else None


def _in_plain_words(name: str, history: History) -> list[EarlierNote]:
    """Find the notes with every word of the name, as "deprecated the fast sync option" has those of `--fast-sync`."""
    words = set(plain_terms(name))
    close = history.similar(" ".join([*parts_of(name), "deprecated GA stable"]), _MOST_CLAIMS)
    return [each.note for each in close if words <= set(plain_terms(each.note.text))]


def _claims(text: str, event: Event) -> list[Claim]:
    return [claim for claim in claims_in(text) if claim.event is event][:_MOST_CLAIMS]


def _undone_since(earlier: EarlierNote, claim: Claim, history: History, undoing: re.Pattern[str]) -> bool:
    """Tell whether another note, from that release or a later one, may have taken it back."""
    newer = (note for note in history.mentioning(claim.name) if recency(note) >= recency(earlier))
    return any(note is not earlier and undoing.search(note.text, 0, READ_CHARACTERS) for note in newer)


def overtaken(text: str, history: History, own: int | None) -> Iterator[tuple[EarlierNote, bool]]:
    """Yield the unreleased notes that a new note overtakes, each with whether it is undone altogether."""
    for each in history.unreleased.similar(text, _COMPARED, own):
        # A fragment that is kept for good may have shipped from a release branch, which this changelog does not show.
        if is_kept_after_release(each.note.path):
            continue
        if undoes(text, each.note.text, each.score):
            yield each.note, True
        elif is_later_version(text, each.note.text):
            yield each.note, False
    for claim in claims_in(text):
        for before, earlier in history.claims_about(claim, own):
            if earlier.release or is_kept_after_release(earlier.path):
                continue
            if before.event is Event.ADDED and claim.event in (Event.REMOVED, Event.RENAMED):
                yield earlier, claim.event is Event.REMOVED
            elif before.event is claim.event is Event.STAGED and before.stage != claim.stage:
                yield earlier, False
