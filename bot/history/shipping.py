"""Which release, if any yet, a merged pull request's note went out in."""

from bisect import bisect_left
from dataclasses import replace

from bot.history.merging import wording
from bot.history.versions import release_key
from bot.model.earlier import EarlierNote


def with_merged(
    listed: list[EarlierNote], merged: list[tuple[str, EarlierNote]], published: list[tuple[str, str]]
) -> list[EarlierNote]:
    """The listed notes, then the merged ones. `merged` and `published` pair a time with a note and with a tag.

    A release that lists its pull requests is believed. Otherwise a note has shipped when a changelog has its words,
    or when a release was published after it merged.
    """
    if not merged:
        return listed
    numbered = {note.pr for note in listed}
    itemised = {release_key(release) for note in listed if note.pr for release in note.releases}
    silent = sorted(each for each in published if release_key(each[1]) not in itemised)
    unnumbered = {wording(note): at for at, note in enumerate(listed) if note.pr is None}
    notes = list(listed)
    for merged_at, note in sorted(merged, key=lambda each: each[0]):
        following = bisect_left(silent, (merged_at, ""))
        if note.pr in numbered:
            notes.append(note)
        elif (at := unnumbered.pop(wording(note), None)) is not None:
            notes[at] = replace(notes[at], pr=note.pr, author=notes[at].author or note.author)
        else:
            notes.append(replace(note, releases=(silent[following][1],)) if following < len(silent) else note)
    return notes
