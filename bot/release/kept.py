"""A release that was written before, in a changelog or a draft. People may have edited it, so it is only added to."""

import re
from collections.abc import Callable, Iterable, Iterator

from bot.changelog.document import Changelog, Release
from bot.changelog.editing import NewEntries, with_block, with_entries, without_items
from bot.changelog.outline import Part, outline
from bot.release.account import Account
from bot.release.changes import change_names
from bot.release.entry import Entry, Outcome, quieted
from bot.release.forms import NO_CHANGES, NO_NOTES, Form
from bot.release.listing import words_of
from bot.release.people import lists_of
from bot.release.prepared import PreparedRelease
from bot.release.written import digest

_TAKEN_OUT = "out"
_CITED = re.compile(r"(?:(?<!\w)#|/pull/)(\d+)|\b([0-9a-f]{7})[0-9a-f]*\b")


def changes_in(release: PreparedRelease) -> dict[str, str]:
    """Give what `Written.changes` holds once all of the release is written."""
    return {_key(note): _map_digest(note) for entry in release.entries for note in (*entry.also, entry)}


def changes_up_to(release: PreparedRelease, tips: Iterable[str]) -> dict[str, str]:
    """Give what it would hold if the release had been written at these commits."""
    reached = set(tips)
    for commit in reversed(release.span.commits):
        reached.update(commit.parents if commit.sha in reached else ())
    accounts = {account.change.key: account for account in release.accounts if account.change.sha in reached}
    return {
        _key(note): _map_digest(note)
        for account in accounts.values()
        for note in account.notes
        if note.text and not (note.fate.outcome is Outcome.REVERTED and note.fate.by in accounts)
    }


def changes_by_git(release: PreparedRelease, section: Release, form: Form) -> dict[str, str]:
    """Add to what this clone has recorded whatever the commits that wrote the section came after."""
    signs = {_key(note): _signs(form, note) for account in release.accounts for note in account.notes if note.text}
    recorded = {key: value for key, value in release.record.changes.items() if key in signs}
    unrecorded = set().union(*(each for key, each in signs.items() if key not in recorded))
    tips = []
    for change in release.span.changes:
        added, removed = (Changelog("\n".join(rows)) for rows in release.listing.rows_of(change))
        opens = not (recorded or removed.recent) and any(release.is_open(new.name) for new in added.recent)
        written = _shown(*outline(added.lines)) - _shown(*outline(removed.lines))
        if opens or (written - signs.get(_short(change.key), set())) & unrecorded:
            tips.append(change.work[-1].sha)
    if not (tips or recorded):
        shown = _shown(*section.bullets)
        tips = [change.sha for change in release.span.changes if shown & signs.get(_short(change.key), set())]
    return changes_up_to(release, tips) | recorded if section.entries or recorded else {}


def brought_up_to_date(
    page: Changelog,
    section: Release,
    release: PreparedRelease,
    form: Form,
    had: dict[str, str],
    say: Callable[[str], None],
) -> tuple[Changelog, dict[str, str]]:
    """Update a section that `had` some changes, and give those that it has had now.

    New entries are added. One that was reverted since, or that a map has changed since, is taken out or replaced.
    """
    outdated = [note for account in release.settled for note in _outdated(account, had)]
    had = had | dict.fromkeys(map(_key, outdated), _TAKEN_OUT)
    known = {key: value for key, value in had.items() if value != _TAKEN_OUT}
    gone = _signs(form, *outdated)
    staying = _signs(form, *(entry for entry in release.entries if _key(entry) in known))
    taken = [item for item in section.bullets if _shown(item) & gone and not _shown(item) & staying]
    for item in taken:
        say(f'Took out "{item.entry.text}", since it was reverted or a map has changed it.')
    taken_signs = _shown(*taken)
    if unfound := [note for note in outdated if not _signs(form, note) & taken_signs]:
        say(f"warning: {_names(unfound)}: reverted, or changed by a map. Check whether the text still tells of it.")
    placeholders = (NO_CHANGES, NO_NOTES) if release.entries else ()
    page = without_items(page, section, lambda part: part in taken or part.lines[0] in placeholders)
    section = page.at(section.lines.start)[0]
    shown = _shown(*outline(page.lines[section.lines.start : section.lines.stop]))
    # A new change that shares an entry which was written before gets one of its own.
    notes = [
        note
        for entry in release.entries
        for note in (entry, *(map(quieted, entry.also) if _key(entry) in known else ()))
        if not _signs(form, note) & shown
    ]
    if edited := [note for note in notes if _key(note) in known and note.is_published]:
        say(f"Not added again, since the text was last written after them: {_names(edited)}.")
    fresh = [note for note in notes if _key(note) not in known]
    say(f"Kept the text that was there, and added {_names(fresh) or 'nothing'}.")
    additions = [
        NewEntries(list(map(form.line, entries)), title, title and form.section_heading(title, len(titles) - 1))
        for titles, entries in form.arrange(fresh, release.release).items()
        for title in titles[-1:] or [""]
    ]
    changed, text = {note.source.change for note in fresh}, page.text_of(section.lines)
    joined = [each for each in release.people if each.first.key in changed and (each.login or each.name) not in text]
    lists = list(lists_of(joined, form.settings))
    page = with_entries(page, section, additions + lists, form.order + [each.title for each in lists])
    if links := [link for link in form.links(fresh) if link not in page.lines]:
        page = with_block(page, page.at(section.lines.start)[0].body.stop, "\n".join(links))
    return page, had | changes_in(release) | known


def _outdated(account: Account, had: dict[str, str]) -> Iterator[Entry]:
    """Yield the notes that were written, and have since been reverted or changed by a map."""
    for note in account.notes:
        was = had.get(_key(note), _TAKEN_OUT)
        is_withdrawn = note.fate.outcome is Outcome.REVERTED and not account.entries
        if was != _TAKEN_OUT and (is_withdrawn or _map_digest(note) not in ("", was)):
            yield note


def _key(note: Entry) -> str:
    """Give the name under which `Written.changes` records a note."""
    return _short(note.source.change) or digest(note.source.text)


def _short(key: int | str) -> str:
    return str(key)[:10]


def _map_digest(note: Entry) -> str:
    """Give a digest of what maps have made of a note, or "" if they have not changed it."""
    is_withheld = note.is_mapped and note.fate.outcome is Outcome.NONE
    changes = [note.edited and words_of(note.wording), note.is_moved and note.kinds, note.is_recited, is_withheld]
    return digest(str(changes)) if any(changes) else ""


def _names(notes: Iterable[Entry]) -> str:
    return change_names(note.source.change for note in notes)


def _signs(form: Form, *notes: Entry) -> set[object]:
    """Give what would show that a text has one of these notes: its number, its commit, or an item with its words."""
    signs: set[object] = set()
    for note in notes:
        written = next(outline(form.line(note).split("\n"))).entry.text if note.text else ""
        words = map(words_of, (written, note.text, note.source.text, note.note.text))
        signs.update(filter(None, [str(note.number or ""), note.commit[:7], *words]))
    return signs


def _shown(*parts: Part) -> set[object]:
    """Give the signs that these parts of a text show."""
    cited = _CITED.findall("\n".join(line for part in parts if part.kind != "links" for line in part.lines))
    return {*map("".join, cited), *(words_of(part.entry.text) for part in parts)}
