"""Settles the accounts under an editor's maps. This is quick, and reads no note again."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from bot.model.origin import DESCRIPTION
from bot.origins.maps import Maps
from bot.release.account import Account
from bot.release.changes import ChangeKey, change_names
from bot.release.entry import Entry, Fate, Outcome, backported, named_pulls, quieted
from bot.release.maps import with_maps


def settle(accounts: Sequence[Account], maps: Maps, *, verbatim: bool = False) -> list[Account]:
    """Give each note its fate. With `verbatim`, as for notes that were edited before, none is folded or quieted."""
    known: dict[int, Account] = {}
    pull_url = next((account.change.pull.url for account in accounts if account.change.pull.url), "")

    def settled(account: Account) -> Account:
        # Many backports can share one parent.
        if id(account) not in known:
            written = _with_parents_notes(account, list(map(settled, account.parents)))
            known[id(account)] = with_maps(replace(account, written=written), maps, pull_url)
        return known[id(account)]

    mapped = list(map(settled, accounts))
    return mapped if verbatim else _folded(mapped)


def _with_parents_notes(account: Account, parents: Sequence[Account]) -> tuple[Entry, ...]:
    """Give a backport its parents' notes if it has none, and in any case credit those who made the change."""
    own, fate = account.written, account.written[0].fate
    theirs = [entry for parent in parents for entry in parent.entries]
    if own[0].text:
        credited = theirs or [parent.written[0] for parent in parents]
        authors = tuple(dict.fromkeys(author for entry in credited for author in entry.authors))
        return tuple(replace(note, authors=authors) for note in own) if authors else own
    # A review gives parents only to a pull request that may take their notes.
    if not account.context.parents:
        return own
    noted = [parent.change.key for parent in parents if parent.entries]
    silent = [parent.number for parent in account.context.parents if parent.number not in noted]
    lack = f" There is no note in {change_names(silent)}." if silent else ""
    if theirs and not fate.is_firm:
        fate = Fate(Outcome.PUBLISHED, f"A backport: it takes the note of {change_names(noted)}.{lack}")
    elif fate.outcome is Outcome.MISSING:
        fate = Fate(Outcome.MISSING, f"A backport with no note of its own.{lack}")
    return tuple(replace(backported(entry, own[0]), fate=fate) for entry in theirs or own)


def _folded(accounts: Sequence[Account]) -> list[Account]:
    """Make one entry of notes that say the same. It stands where the first does, and cites them all."""
    alike: dict[Hashable, list[tuple[ChangeKey, Entry]]] = defaultdict(list)
    cited: set[ChangeKey] = set()
    mapped = {note.source for account in accounts for note in account.notes if note.is_mapped}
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
        repeats = (cited for _, repeat in alike[_substance(note)][1:] for cited in (repeat, *repeat.also))
        # A part of the same work is no longer cited once an editor has decided on it.
        also = (other for other in (*note.also, *repeats) if other.is_published or other.source not in mapped)
        note = replace(note, also=tuple(also))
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
