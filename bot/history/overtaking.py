"""Unreleased notes that a pull request reverts, undoes or updates."""

import re
from collections.abc import Iterable, Iterator

from bot.history.claims import Event, claims_in
from bot.history.index import History
from bot.history.sameness import is_later_version, undoes
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull

_COMPARED = 10
_REFERENCE = r"\[?(?:(?:[\w.-]++/[\w.-]++)?#|https?://[\w.:/-]{1,150}/pull/)\d{1,9}\b"
_REVERTS = re.compile(
    r"(?:^[\W_]{0,6}|[.:] |\b(?:this|it)(?: pr| change| pull request)? )(?:partially )?revert(?:s|ed)?(?: of)?:? "
    r"(?:(?:the )?(?:changes? (?:from|in|of) )?(?:pr |pull request |\"merge pull request )?)"
    rf"((?:{_REFERENCE}(?:[ ,&]|and)*+)++|\".{{0,200}}\(#\d{{1,9}}\)\")",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?:([\w.-]{1,40}/[\w.-]{1,100})(?:#|/pull/)|#)(\d{1,9})")


def reverted(pull: Pull, lines: Iterable[str], history: History) -> list[EarlierNote]:
    """Those whose pull request one of the lines says is reverted."""
    numbers = {
        int(number)
        for line in lines
        if "revert" in line.lower()
        for named in _REVERTS.findall(line[:500])
        for repo, number in _NUMBER.findall(named)
        if not repo or not pull.url or f"/{repo}/".lower() in pull.url.lower()
    } - {pull.number}
    return [note for note in history.unreleased.notes if note.pr in numbers] if numbers else []


def overtaken(text: str, history: History, own: frozenset[int]) -> Iterator[tuple[EarlierNote, bool]]:
    """Those that a new note overtakes, each with whether it is undone altogether."""
    for each in history.unreleased.similar(text, _COMPARED, own):
        if undoes(text, each.note.text, each.score):
            yield each.note, True
        elif is_later_version(text, each.note.text):
            yield each.note, False
    for claim in claims_in(text):
        for before, earlier in history.claims_about(claim):
            if earlier.release or earlier.pr in own or not claim.has_subject_of(before):
                continue
            if before.event is Event.ADDED and claim.event in (Event.REMOVED, Event.RENAMED):
                yield earlier, claim.event is Event.REMOVED
            elif before.event is claim.event is Event.STAGED and before.stage != claim.stage:
                yield earlier, False
