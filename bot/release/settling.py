"""Settles the accounts under an editor's maps. This is quick, and reads no note again."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from bot.change.backports import parent_numbers
from bot.model.origin import DESCRIPTION
from bot.model.verdict import Parent, Status
from bot.origins.maps import Maps
from bot.release.account import Account
from bot.release.changes import ChangeKey, change_names
from bot.release.entry import Entry, Fate, Outcome, backported, named_pulls, quieted
from bot.release.maps import with_maps
from bot.review.parents import may_inherit, with_parents


def settle(accounts: Sequence[Account], maps: Maps, *, verbatim: bool = False) -> list[Account]:
    """Give each note its fate. With `verbatim`, as for notes that were edited before, none is folded or quieted."""
    known: dict[int, Account] = {}

    def inheriting(account: Account) -> Account:
        # Many backports can share one parent.
        for parent in account.parents:
            if id(parent) not in known:
                known[id(parent)] = with_maps(replace(inheriting(parent), excluded=None), maps)
        return _with_parents_notes(account, [known[id(parent)] for parent in account.parents])

    settled = [with_maps(inheriting(account), maps) for account in accounts]
    return settled if verbatim else _folded(settled)


def _with_parents_notes(account: Account, parents: Sequence[Account]) -> Account:
    """Give a backport its parents' notes if it has none, and in any case credit those who made the change."""
    context, own = account.context, account.written
    theirs = [entry for parent in parents for entry in parent.entries]
    if any(note.text for note in own):
        credited = theirs or [parent.written[0] for parent in parents]
        authors = tuple(dict.fromkeys(author for entry in credited for author in entry.authors))
        return replace(account, written=tuple(replace(note, authors=authors) for note in own)) if authors else account
    numbers = parent_numbers(context.pull)
    if not (numbers and may_inherit(context)):
        return account
    context = with_parents(context, {parent.change.key: _as_parent(parent) for parent in parents}.get)
    noted = [parent.change.key for parent in parents if parent.entries]
    silent = [number for number in numbers if number not in noted]
    lack = f" There is no note in {change_names(silent)}." if silent else ""
    if theirs:
        fate = Fate(Outcome.PUBLISHED, f"A backport: it takes the note of {change_names(noted)}.{lack}")
        own = tuple(replace(backported(entry, own[0]), fate=fate) for entry in theirs)
    elif own[0].fate.outcome is Outcome.MISSING:
        own = (replace(own[0], fate=Fate(Outcome.MISSING, f"A backport with no note of its own.{lack}")),)
    return replace(account, context=context, written=own)


def _as_parent(account: Account) -> Parent:
    entries, pull = account.entries, account.context.pull
    status = Status.MISSING if account.outcome is Outcome.MISSING else Status.NONE
    if entries:
        status = Status.ACTION_REQUIRED if any(entry.action_required for entry in entries) else Status.NOTE
    return Parent(pull.number or 0, status, "\n\n".join(entry.text for entry in entries) or None, pull.author)


def _folded(accounts: Sequence[Account]) -> list[Account]:
    """Make one entry of notes that say the same. It stands where the first does, and cites them all."""
    alike: dict[Hashable, list[tuple[ChangeKey, Entry]]] = defaultdict(list)
    cited: set[ChangeKey] = set()
    for account in accounts:
        for entry in account.entries:
            alike[_substance(entry)].append((account.change.key, entry))
            cited.update(named_pulls(entry.note))

    def settled(note: Entry, key: ChangeKey) -> Entry:
        if not note.is_published:
            is_orphan = note.fate.outcome is Outcome.PUBLISHED and key not in cited
            return replace(note, fate=Fate(Outcome.NONE, "The note that names it is left out.")) if is_orphan else note
        first_key, first = alike[_substance(note)][0]
        if note is not first:
            reason = f"The same note as {change_names([first_key])}, whose entry cites both."
            return replace(note, fate=Fate(Outcome.DUPLICATE, reason, is_guess=not note.edited, by=first_key))
        note = replace(note, also=tuple(repeat for _, repeat in alike[_substance(note)][1:]))
        if note.also and not note.number:
            note = replace(note, number=note.also[0].number, url=note.also[0].url)
        return note if note.line and not note.edited else quieted(note)

    return [
        replace(account, notes=tuple(settled(note, account.change.key) for note in account.notes))
        for account in accounts
    ]


def _substance(entry: Entry) -> Hashable:
    """Give what two notes must share to be one. An editor merges entries by giving them one text."""
    words = " ".join(entry.text.split()).removesuffix(".")
    words = words[:1].lower() + words[1:]
    if entry.edited:
        return words, entry.details, entry.action_required
    return entry.line or (replace(entry.note, text=words, pulls=(), origin=DESCRIPTION), entry.action_required)
