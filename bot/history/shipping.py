"""Which release, if any yet, a merged pull request's note went out in."""

from bisect import bisect_left
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.history.merging import wording
from bot.history.versions import release_key
from bot.model.earlier import EarlierNote

# A release may be cut this long before it is published.
_BRANCH_CUT = timedelta(days=30)


class Revert(NamedTuple):
    merged_at: str
    by: int | None
    of: int


def with_merged(
    listed: list[EarlierNote],
    merged: list[tuple[str, EarlierNote]],
    published: list[tuple[str, str]],
    reverts: list[Revert],
) -> list[EarlierNote]:
    """The listed notes, then the merged ones. `merged` and `published` pair a time with a note and with a tag.

    A release that lists its pull requests is believed. Otherwise a note has shipped when a changelog has its words,
    or when a release was published after it merged. One that a later x.y.0 lists nowhere was left out by its editors.
    One that was reverted before it shipped was never said, so its change can land again.
    """
    if not merged:
        return listed
    numbered = {note.pr for note in listed}
    itemised = {release_key(release) for note in listed if note.pr for release in note.releases}
    forward = _moving_forward(published)
    silent = [each for each in forward if release_key(each[1]) not in itemised]
    swept = [at for at, tag in forward if (key := release_key(tag)) in itemised and key[1] and len(key[0]) <= 2]
    left_out_before = (datetime.fromisoformat(swept[-1]) - _BRANCH_CUT).isoformat() if swept else ""
    unnumbered = {wording(note): at for at, note in enumerate(listed) if note.pr is None}
    reverted_at = _standing(reverts)
    notes = list(listed)
    for merged_at, note in sorted(merged, key=lambda each: each[0]):
        following = bisect_left(silent, (merged_at, ""))
        undone_at = reverted_at.get(note.pr)
        if note.pr in numbered:
            notes.append(note)
        elif (at := unnumbered.pop(wording(note), None)) is not None:
            notes[at] = replace(notes[at], pr=note.pr, author=notes[at].author or note.author)
        elif following < len(silent) and (undone_at is None or silent[following][0] < undone_at):
            notes.append(replace(note, releases=(silent[following][1],)))
        elif merged_at >= left_out_before and undone_at is None:
            notes.append(note)
    return notes


def _standing(reverts: list[Revert]) -> dict[int | None, str]:
    """When each pull request was reverted. The newest counts first, so that reverting a revert brings a note back."""
    reverted_at: dict[int | None, str] = {}
    for revert in sorted(reverts, key=lambda each: (each.merged_at, each.by or 0), reverse=True):
        if revert.by not in reverted_at and revert.by != revert.of:
            reverted_at[revert.of] = revert.merged_at
    return reverted_at


def _moving_forward(published: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """In order of time, without the patches to older versions, which do not ship the default branch."""
    kept: list[tuple[str, str]] = []
    for at, tag in sorted(published, key=lambda each: (each[0], release_key(each[1]))):
        if not kept or release_key(tag) > release_key(kept[-1][1]):
            kept.append((at, tag))
    return kept
