"""The steps that an editor can take. Each gives the changes to the maps, and changes nothing itself."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from bot.changelog.entries import is_blank
from bot.model.errors import UserError
from bot.model.values import value_class
from bot.notes.meaning import is_none
from bot.origins.map_writing import MapChange
from bot.origins.maps import Override
from bot.release.desk import Row
from bot.release.layout import lists_in
from bot.release.listing import closest
from bot.rules.engine import LONGEST_NOTE
from bot.settings.formats import REST
from bot.text.entry import split_entry

_NUMBERS = re.compile(r"[\s,.()]*+(?:#?[1-9]\d{0,8}\b[\s,.()]*+)*+")


@value_class
class Step:
    """What an editor asks for one row."""

    row: Row
    text: str = ""
    section: str = ""
    cites: str | None = None
    other: Row | None = None
    """The entry with which it is merged, or beside which it is put."""


Changes = Iterator[MapChange]


def _set(row: Row, **fields: object) -> Changes:
    """Change the map of each note that the row stands for."""
    for source, account in row.accounts.items():
        change = account.change
        number, commit = change.pull.number or 0, "" if change.pull.number else change.sha[:12]
        # A map that quotes no note is for all the notes of its change.
        takes_over = (None,) if len(account.written) == 1 else ()
        yield MapChange(Override.model_construct(pr=number, commit=commit, was=source.text), fields, takes_over)


def _kinds(row: Row, title: str) -> dict[str, object]:
    """Give the fields that put an entry under this title. A kind that the form lists is one that krel knows too."""
    desk = row.desk
    if title and title not in desk.sections:
        raise UserError(f'The release has no section "{title[:60]}".')
    if not title or (row.entry.is_published and title.casefold() == row.section.casefold()):
        return {}
    sections = desk.release.form.sections
    listed = () if sections.guesses else sections.kinds.get(title, ())
    kinds = tuple(kind for kind in listed[:1] if kind != REST) if listed else (title,)
    under = Row(replace(row.entry, kinds=kinds, is_moved=True), desk).section
    if row.entry.action_required and under.casefold() != title.casefold():
        raise UserError(f'A breaking change stands under "{under}". Take off its mark to move it.')
    return {"kinds": kinds, "rank": None}


def _numbers(text: str) -> tuple[int, ...]:
    if not _NUMBERS.fullmatch(text):
        raise UserError("Give the pull requests as numbers, such as #12, #34.")
    return tuple(dict.fromkeys(map(int, re.findall(r"\d+", text))))


def reword(step: Step) -> Changes:
    """Publish the row in these words. A tag before them is its section, and numbers after them join its citation."""
    row, entry = step.row, step.row.entry
    tag, text = row.desk.split_tag(step.text.replace("\r\n", "\n").strip())
    if is_none(text):
        return leave_out(step)
    parts = split_entry(text)
    # A changelog drops what only holds a place, so it would be neither in the release nor left out.
    if len(text) > LONGEST_NOTE or is_blank(parts):
        raise UserError(f"An entry takes words that say what changed, in up to {LONGEST_NOTE:,} characters.")
    cites = row.cites if step.cites is None else _numbers(step.cites)
    if parts.tail and not parts.lead and _NUMBERS.fullmatch(parts.tail) and text != row.words:
        text, cites = parts.text + "." * parts.tail.endswith("."), tuple(dict.fromkeys(cites + _numbers(parts.tail)))
    fields = _kinds(row, tag or step.section) | {"text": text}
    if entry.details or any(note.details for account in row.accounts.values() for note in account.written):
        fields["text"], _, fields["details"] = text.partition("\n\n")
    if cites != row.cites:
        fields["cites"] = cites
    if not entry.is_published:
        fields["do_not_publish"] = False
    return _set(row, **fields)


def bring_back(step: Step) -> Changes:
    if step.row.entry.text:
        return _set(step.row, do_not_publish=False)
    return reword(replace(step, text=step.row.words))


def leave_out(step: Step) -> Changes:
    return _set(step.row, do_not_publish=True)


def leave_out_missing(step: Step) -> Changes:
    for row in step.row.desk.left_out("missing"):
        yield from leave_out(Step(row))


def keep(step: Step) -> Changes:
    """Accept the row as it is, so that it no longer asks for a person."""
    return reword(replace(step, text=step.row.words)) if step.row.entry.is_published else leave_out(step)


def move(step: Step) -> Changes:
    if not step.row.entry.is_published:
        return reword(replace(step, text=step.row.words))
    return _set(step.row, **_kinds(step.row, step.section))


def mark_breaking(step: Step) -> Changes:
    if not step.row.entry.is_published:
        raise UserError("Bring it back first.")
    return _set(step.row, action_required=not step.row.entry.action_required)


def merge(step: Step) -> Changes:
    """Give the row the other's words, so that one entry cites both. It is breaking if either is."""
    row, other = step.row, step.other
    if not other or other is row or not other.entry.is_published:
        raise UserError("Choose another entry to merge it with.")
    shared: dict[str, object] = {"text": row.desk.split_tag(other.entry.text)[1]}
    if row.entry.details or other.entry.details:
        shared["details"] = "\n\n".join(filter(None, dict.fromkeys([other.entry.details, row.entry.details])))
    if row.entry.action_required or other.entry.action_required:
        shared["action_required"] = True
    moved = _kinds(row, other.section) if other.section in row.desk.sections and "action_required" not in shared else {}
    yield from _set(row, **shared, **moved, do_not_publish=False)
    yield from _set(other, **shared)


def reset(step: Step) -> Changes:
    """Drop the row's corrections, which also takes a merged entry apart."""
    return (replace(change, fields=None) for change in _set(step.row))


def _settle_stale(step: Step, fields: Mapping[str, object] | None) -> Changes:
    """Point the maps that were made for an earlier note at the note that is there now."""
    for change, account in zip(_set(step.row), step.row.accounts.values(), strict=True):
        texts = [note.text for note in account.written]
        for stale in account.stale:
            note = change.note.model_copy(update={"was": closest(stale.was or "", texts) or change.note.was})
            yield MapChange(note, fields, (stale.was,))


def _list_of(row: Row) -> list[Row]:
    """Give the entries of the list in which the row stands."""
    desk = row.desk
    lists = ([desk.rows[e.source] for at in each if (e := desk.pieces[at].entry)] for each in lists_in(desk.pieces))
    return next((rows for rows in lists if row in rows), [row])


def _ranked(before: list[Row], after: list[Row]) -> Changes:
    """Rank the entries that change places, and those that have a rank already."""
    for rank, (old, new) in enumerate(zip(before, after, strict=True), 1):
        if new.entry.rank != rank and (new.entry.rank or new is not old):
            yield from _set(new, rank=rank)


def _shift(step: Step, distance: int) -> Changes:
    """Move the row by some places, or else above the other."""
    rows = _list_of(step.row)
    if step.other and step.other not in rows:
        raise UserError("That entry is in another list. Move this one to its section first.")
    order = [row for row in rows if row is not step.row]
    order.insert(order.index(step.other) if step.other in order else max(rows.index(step.row) + distance, 0), step.row)
    return _ranked(rows, order)


def sort(step: Step) -> Changes:
    """Sort the row's list by its words. In a list with tags, those of one tag stay together."""
    rows = _list_of(step.row)
    places = {title.casefold(): at for at, title in enumerate(step.row.desk.sections)}
    return _ranked(rows, sorted(rows, key=lambda row: (places.get(row.section.casefold(), -1), row.words.casefold())))


STEPS: dict[str, tuple[Callable[[Step], Changes], str]] = {
    "reword": (reword, "Reworded"),
    "keep": (keep, "Kept as it is"),
    "leave-out": (leave_out, "Left out"),
    "leave-out-missing": (leave_out_missing, "Left out all that had no note"),
    "bring-back": (bring_back, "Brought back"),
    "move": (move, "Moved"),
    "breaking": (mark_breaking, "Changed the breaking mark"),
    "merge": (merge, "Merged"),
    "up": (lambda step: _shift(step, -1), "Moved up"),
    "down": (lambda step: _shift(step, 1), "Moved down"),
    "above": (lambda step: _shift(step, 0), "Moved"),
    "sort": (sort, "Sorted"),
    "reset": (reset, "Dropped the corrections"),
    "mine": (lambda step: _settle_stale(step, {}), "Kept your correction"),
    "theirs": (lambda step: _settle_stale(step, None), "Took the author's note"),
}
"""Each step by its name, with what to say once it is taken."""
