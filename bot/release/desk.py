"""A release as its editor sees it: the text as it will be written, and beside it what was left out."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.drafting.entry import entry_from_title
from bot.drafting.propose import propose
from bot.model.origin import TITLE
from bot.model.text import fingerprint
from bot.model.values import value_class
from bot.model.verdict import NONE, Severity
from bot.release.account import Account
from bot.release.audit import checked_text
from bot.release.entry import Entry, Outcome, Source
from bot.release.forms import Form
from bot.release.layout import Piece
from bot.release.maps import WITHHELD, is_reverted
from bot.release.prepared import PreparedRelease
from bot.rules.engine import Hit
from bot.text.prefix import find_tag

_SHELVES = {Outcome.MISSING: "missing", Outcome.DIRECT: "direct"}


@value_class
class Advice:
    """What the rules say of a text, and the texts that could be taken in its place, each with what it is."""

    hits: list[Hit]
    offers: dict[str, str]


@dataclass(frozen=True, eq=False)
class Row:
    """An entry, or a note that is left out."""

    entry: Entry
    desk: "Desk"
    item: str = ""
    """Its lines in the release."""

    @cached_property
    def id(self) -> str:
        return fingerprint(self.entry.source)

    @cached_property
    def accounts(self) -> dict[Source, Account]:
        """Give each note that it stands for, with its account. A part that is cited on a guess has its own row."""
        notes = (self.entry, *(note for note in self.entry.also if note.is_published))
        return {note.source: self.desk.accounts[note.source.change] for note in notes}

    @property
    def account(self) -> Account:
        return self.accounts[self.entry.source]

    @property
    def cites(self) -> tuple[int, ...]:
        """List the numbers that it shows. A line that its author wrote into the changelog may have none."""
        numbers = dict.fromkeys(note.number for note in (self.entry, *self.entry.also))
        return tuple(number for number in numbers if number and (str(number) in self.item or not self.item))

    @property
    def section(self) -> str:
        unreleased, form = self.desk.release.unreleased, self.desk.form
        return unreleased.section_of(self.entry, form) if unreleased else next(iter(form.groups([self.entry])))

    @property
    def words(self) -> str:
        """Give the text that an editor starts from: its own words, or else the draft or the title."""
        text = self.entry.wording or next(iter(self.advice.offers), self.account.change.pull.title)
        return self.desk.split_tag(text)[1]

    @property
    def is_locked(self) -> bool:
        """Tell whether it is beyond the reach of maps, as a reverted note is."""
        return is_reverted(self.entry)

    @property
    def advice(self) -> Advice:
        key = (self.entry.source, self.entry.text)
        if key not in self.desk.known:
            self.desk.known[key] = self.advice_on(self.entry.text)
        return self.desk.known[key]

    def advice_on(self, text: str) -> Advice:
        """Check a text for this row, and offer its fix, its rewrite or a draft."""
        context, entry = self.account.context, self.entry
        hits, fixed = checked_text(text, entry, context) if text else ([], "")
        offers = {"fix": fixed, "rewrite": next((hit.suggestion for hit in hits if hit.suggestion), "")}
        is_wanted = entry.fate.outcome is Outcome.MISSING if not text else entry.note.origin == TITLE and hits
        if is_wanted and text == entry.source.text:
            offers["draft"] = propose(context).text or ""
        elif not text and (entry.fate.is_guess or entry.fate.outcome is Outcome.DIRECT):
            offers["draft"] = entry_from_title(context)
        return Advice(hits, {offer: name for name, offer in offers.items() if offer not in ("", text, NONE)})

    @cached_property
    def warnings(self) -> list[str]:
        said = [why for account in self.accounts.values() for why in (*account.obstacles, *account.remarks)]
        return [*said, self.entry.fate.reason] if self.entry.is_published and self.entry.fate.is_guess else said

    @cached_property
    def needs_person(self) -> bool:
        """Tell whether to mark it. Words that an editor has chosen are marked only for an error."""
        entry = self.entry
        if self.warnings or not entry.is_published:
            return bool(self.warnings) or entry.fate.outcome is Outcome.MISSING
        return any(not entry.edited or hit.severity is Severity.ERROR for hit in self.advice.hits)

    @property
    def shelf(self) -> str:
        """Name the list on which a note that is left out is shown."""
        fate = self.entry.fate
        if fate.is_guess:
            return "guess"
        return "withheld" if fate is WITHHELD else _SHELVES.get(fate.outcome, "other")


@value_class
class Desk:
    release: PreparedRelease
    form: Form
    """Like `known`, it is handed from one step to the next, since it remembers what it has written."""
    known: dict[tuple[Source, str], Advice] = field(default_factory=dict)
    """The advice so far, which is slow to make."""

    @cached_property
    def accounts(self) -> dict[int | str, Account]:
        return {account.change.key: account for account in self.release.settled}

    @cached_property
    def pieces(self) -> list[Piece]:
        return self.release.pieces(self.form)

    @cached_property
    def rows(self) -> dict[Source, Row]:
        """Make a row for each entry, and then for the notes that are left out."""
        items = {piece.entry.source: piece.text for piece in self.pieces if piece.entry}
        rows = {entry.source: Row(entry, self, items.get(entry.source, "")) for entry in self.release.entries}
        shown = {source for row in rows.values() for source in row.accounts}
        notes = (note for account in self.release.settled for note in account.notes if note.source not in shown)
        return rows | {note.source: Row(note, self) for note in notes}

    def row(self, row_id: str) -> Row | None:
        return next((row for row in self.rows.values() if row.id == row_id), None)

    def left_out(self, shelf: str) -> list[Row]:
        return [row for row in self.rows.values() if not row.entry.is_published and row.shelf == shelf]

    @cached_property
    def sections(self) -> list[str]:
        """List the titles to which an entry can be moved. A plain list has none."""
        form, unreleased = self.form, self.release.unreleased
        own = unreleased.titles if unreleased else []
        is_plain = form.settings.section == "" or (unreleased and unreleased.entries and not own)
        titles = [] if is_plain and "{section}" not in form.entry_format else form.sections.kinds
        return list({title.casefold(): title for title in (*titles, *own)}.values())

    def split_tag(self, text: str) -> tuple[str | None, str]:
        """Take off a tag such as `[BUGFIX]` that names a section, and give that section and the rest."""
        tag = find_tag(text)
        title = next((title for title in self.sections if tag and title.casefold() == tag.text.casefold()), None)
        return (title, text[tag.end :]) if tag and title else (None, text)
