"""A release as one value: what was read for it, and all that follows from that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import field
from functools import cached_property

from bot.changelog.cutting import with_release
from bot.changelog.document import Changelog
from bot.model.errors import UserError
from bot.model.values import value_class
from bot.notes.meaning import is_none
from bot.origins.maps import Maps
from bot.release.account import Account
from bot.release.changes import Range
from bot.release.entry import Entry, Outcome, polished
from bot.release.forms import Form, Release, form_in, form_of
from bot.release.krel import krel_json, publishable, unknown_kinds
from bot.release.layout import Piece, laid_out
from bot.release.listing import Listing
from bot.release.maps import map_warnings
from bot.release.numbering import Numbering
from bot.release.people import Person, lists_of
from bot.release.request import ReleaseRequest
from bot.release.settling import settle
from bot.release.unreleased import Unreleased, unreleased_in
from bot.release.written import Written
from bot.review.phrases import counted
from bot.rules.context import Context
from bot.text.escape import without_mentions
from bot.tools.catalog import changelog_writer


@value_class
class PreparedRelease:
    """The fields are what was read or asked for. The properties follow from them with no I/O.

    So `replace(release, maps=...)` gives the release after an editor's step, and reads no note again.
    """

    span: Range
    context: Context
    """The config, history and template with which every change is reviewed."""
    listing: Listing
    written: Sequence[Account] = ()
    """The accounts before any map."""
    maps: Maps = field(default_factory=dict)
    request: ReleaseRequest = field(default_factory=ReleaseRequest)
    project: str = ""
    date: str = ""
    changelog: Changelog | None = None
    """The file that the release is written into."""
    has_diffs: bool = False
    remarks: tuple[str, ...] = ()
    """What was assumed in reading, and what could not be known."""
    people: Sequence[Person] = ()
    numbering: Numbering = field(default_factory=Numbering)
    record: Written = field(default_factory=Written)
    """What this clone had last written into the changelog."""
    new_name: str = ""
    """The name that it takes, if the changelog has it under another or not at all."""
    name_reason: str = ""
    """Why it has its name, if the project had chosen that."""
    is_name_chosen: bool = False
    """The name follows from the entries."""

    @property
    def name(self) -> str | None:
        return self.new_name or self.listing.name

    @property
    def from_json(self) -> bool:
        return bool(self.request.json_path)

    @property
    def scope(self) -> str:
        """Say in words which changes were asked for."""
        if self.request.last:
            noun = "merged pull request" if self.request.repo else "change"
            return f"the last {counted(len(self.span.changes), noun)}"
        return f"{self.span.start or 'the first commit'} to {self.request.tip}"

    def is_open(self, name: str | None) -> bool:
        """Tell whether a version is known to have no tag yet."""
        return not (self.from_json or self.numbering.has(name or ""))

    @property
    def unreleased(self) -> Unreleased | None:
        """Give the section that becomes the release. In another form, its entries are laid out like any others."""
        return self.listing.section if self.changelog or not (self.request.form or self.is_json) else None

    @cached_property
    def settled(self) -> list[Account]:
        """Apply the maps to the accounts. That of the entries with no change is first, and the rest as they landed."""
        return settle(self.written, self.maps, verbatim=self.from_json)

    @cached_property
    def accounts(self) -> list[Account]:
        """List the settled accounts of the changes alone."""
        return [account for account in self.settled if account.change.commits]

    @cached_property
    def entries(self) -> list[Entry]:
        """List all the entries, as they are published."""
        entries = [entry for account in self.settled for entry in account.entries]
        if self.from_json and not self.is_json:
            entries = list(map(publishable, entries))
        fixer = self.context if self.request.fix else None
        return [polished(entry, fixer, self.request.tracker_url) for entry in entries]

    @cached_property
    def counts(self) -> Counter[Outcome]:
        return Counter(account.outcome for account in self.accounts)

    @property
    def missing(self) -> list[Account]:
        return [account for account in self.accounts if account.outcome is Outcome.MISSING]

    @property
    def guesses(self) -> list[Account]:
        """List the changes that are left out on a guess."""
        return [
            account for account in self.accounts if account.fate.is_guess and account.outcome is not Outcome.PUBLISHED
        ]

    @property
    def summary(self) -> str:
        """Say the counts in a sentence."""
        changes = [account for account in self.accounts if account.outcome is not Outcome.DIRECT]
        noun = "pull request" if all(account.change.pull.number for account in changes) else "change"
        listed = ", ".join(f"{self.counts[outcome]} {outcome}" for outcome in Outcome if outcome is not Outcome.DIRECT)
        direct = self.counts[Outcome.DIRECT]
        aside = f" Also {counted(direct, 'direct commit')} with no note." if direct else ""
        return f"{counted(len(changes), noun)}: {listed}.{aside}"

    @property
    def warnings(self) -> list[str]:
        """List what is amiss in the release as a whole. Each account has its own warnings too."""
        # krel's JSON has such a text where its author meant no note, and where an editor let that pass.
        nones = [
            f'#{entry.number}: "{entry.text}" is published as its note. A map can withhold it.'
            for entry in self.entries
            if self.from_json and is_none(entry.text)
        ]
        return [
            *map_warnings(
                self.maps,
                self.written,
                self.span.pulls,
                from_json=self.from_json,
                are_lasting=not self.request.map_paths,
            ),
            *nones,
            *unknown_kinds(self.entries, self.form.sections),
        ]

    @property
    def all_warnings(self) -> list[str]:
        own = (f"{account.change.name}: {said}" for account in self.settled for said in account.warnings)
        return [*own, *self.warnings]

    @property
    def gap(self) -> str:
        """Say how many notes are missing, as a clause. Empty if none is."""
        count = sum(note.fate.outcome is Outcome.MISSING for account in self.accounts for note in account.notes)
        return f"{counted(count, 'note')} {'is' if count == 1 else 'are'} missing" if count else ""

    def refuse_gap(self) -> None:
        if self.request.strict and self.gap:
            raise UserError(f"{self.gap}, which --strict refuses. Nothing was changed.")

    def obstacles(self) -> Iterator[str]:
        """Say why the release must be neither written nor published."""
        if self.changelog:
            yield from self._why_unwritable(self.changelog)
        yield from (override.cut for overrides in self.maps.values() for override in overrides if override.cut)
        # Once the changelog has the release, a person's rewording there overrules the map that it was written with.
        judged = (each for each in self.settled if not (each.stale and self.listing.cut and self.listing.is_open))
        yield from (f"{account.change.name}: {why}" for account in judged for why in account.obstacles)
        if self.is_json:
            yield "--write and --publish take a Markdown form. Redirect the JSON to a file, or give --form."
        if self.release.lacks_notes and not (self.entries or self.unreleased):
            direct = f"the range has {counted(self.counts[Outcome.DIRECT], 'direct commit')} without one"
            yield f"No note was found, and {self.gap or direct}. `relnote audit` says more."

    def _why_unwritable(self, changelog: Changelog) -> Iterator[str]:
        if tool := changelog_writer(self.context.config, changelog.text):
            steps = f"Run `relnote audit` on the range, and then `{tool.command}`."
            yield f"{tool.title} writes this project's changelog. {steps}"
        if changelog.text != self.listing.changelog.text and unreleased_in(changelog, self.name, self.span.start):
            yield f"{changelog.name} has changed since the range ended, so its unreleased entries may not be in that."
        if self.span.from_clone and not (self.span.commits or self.unreleased):
            yield f"There is no commit after {self.span.start}. --from takes the release before this one."

    @cached_property
    def form(self) -> Form:
        settings = self.context.config.changelog
        return form_of(settings.built_in(self.request.form) if self.request.form else settings)

    @cached_property
    def file_form(self) -> Form:
        """Fit the form to the changelog that is written."""
        return form_in(self.changelog, self.form.settings) if self.changelog else self.form

    @property
    def is_json(self) -> bool:
        """Tell whether the form is krel's JSON, which is data and not a page."""
        return self.form.settings.form == "krel-json"

    @property
    def release(self) -> Release:
        lacks_notes = bool(self.missing or self.counts[Outcome.DIRECT])
        return Release(self.name, self.date, self.span.start or None, lacks_notes)

    def page(self) -> str:
        """Lay out the release on its own, with its heading."""
        if self.is_json:
            return krel_json(self.entries, self.release, self.form)
        return f"{self.form.heading(self.release)}\n\n{self.body(self.form)}"

    def description(self) -> str:
        """Lay out the release for GitHub: in Markdown, with no heading."""
        body = self.body(form_in(Changelog(""), self.form.settings))
        return without_mentions(body) if self.unreleased else body

    def added_to(self, changelog: Changelog) -> Changelog:
        """Give the changelog with the release in it."""
        form, previous = self.file_form, self.span.start
        promotes = not self.listing.cut and bool(unreleased_in(changelog, self.name, previous))
        heading, body = form.heading(self.release), self.body(form)
        return with_release(changelog, self.name or "", heading, body, previous, promotes=promotes)

    def pieces(self, form: Form) -> list[Piece]:
        """Lay out what stands under the heading, entry by entry."""
        section = self.unreleased
        items = [(entry, section.item(entry, form) if section else form.line(entry)) for entry in self.entries]
        return laid_out(self._unranked(form), items)

    def body(self, form: Form) -> str:
        is_ranked = any(entry.rank for entry in self.entries)
        return "\n".join(piece.text for piece in self.pieces(form)) if is_ranked else self._unranked(form)

    def _unranked(self, form: Form) -> str:
        body = (self.unreleased and self.unreleased.body(self.entries, form)) or form.body(self.entries, self.release)
        lists = (each for each in lists_of(self.people, form.settings) if each.heading not in body)
        return body + "".join("\n".join(["", each.heading, "", *each.items, ""]) for each in lists)
