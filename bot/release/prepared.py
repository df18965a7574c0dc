"""A release as one value: what was read for it, and all that follows from that."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.changelog.cutting import listed_before, with_release
from bot.changelog.document import Changelog
from bot.notes.paths import takes_entries
from bot.origins.maps import Maps
from bot.release.entry import Entry, polished
from bot.release.forms import Form, Release, form_in, form_of
from bot.release.krel import krel_json, publishable, unknown_kinds
from bot.release.maps import unused_maps
from bot.release.merged import Range
from bot.release.outcomes import Account, ReleaseOutcome, account_for
from bot.release.unreleased import Correction, Unreleased, corrections_of
from bot.review.phrases import counted
from bot.rules.context import Context
from bot.settings.config import FormName
from bot.text.escape import without_mentions


@dataclass(frozen=True)
class PreparedRelease:
    """The fields are what was read or asked for. The properties follow from them with no I/O.

    So `replace(release, maps=...)` gives the release after an editor's step, and reads nothing again.
    """

    span: Range
    context: Context
    """The config, history and template with which every change is reviewed."""
    maps: Maps = field(default_factory=dict)
    project: str = ""
    scope: str = ""
    """Which changes were asked for, in words."""
    name: str | None = None
    date: str = ""
    form_name: FormName | None = None
    """A built-in form to take in place of the project's own."""
    fix: bool = False
    tracker_url: str = ""
    changelog: Changelog | None = None
    """The file that the release belongs in."""
    unreleased: Unreleased | None = None
    """That file's entries that become the release."""
    has_diffs: bool = False
    remarks: tuple[str, ...] = ()
    """What was assumed in reading, and what could not be known."""
    write_obstacles: tuple[str, ...] = ()
    """Why the changelog file must not be written, although the release can be printed or published."""

    @cached_property
    def accounts(self) -> list[Account]:
        """What becomes of each change, in the order in which they landed."""
        listed = listed_before(self.changelog, self.name, self.span.pulls) if self.changelog and self.name else {}
        accounts = account_for(replace(self.span, listed=listed), self.context, self.maps)
        if not self.unreleased:
            return accounts
        # The last N changes may reach back past a release, whose entries have left the section.
        return [
            self.unreleased.settled(account) if self.span.start or account.is_missing else account
            for account in accounts
        ]

    @cached_property
    def entries(self) -> list[Entry]:
        """The entries as they are published, apart from those that stand in the Unreleased section."""
        entries = [entry for account in self.accounts for entry in account.entries]
        if self.unreleased:
            # The section has the last word on its entries, which may have been mended since they were added.
            entries = [
                entry for entry in entries if not takes_entries(entry.note.origin.path or "", self.context.config)
            ]
        if self.span.from_json and not self.is_json:
            entries = list(map(publishable, entries))
        return [polished(entry, self.context if self.fix else None, self.tracker_url) for entry in entries]

    @property
    def sections(self) -> dict[str, list[Entry]]:
        """The entries by the title of their section, in the order of the page."""
        return self.form.groups(self.entries)

    @cached_property
    def counts(self) -> Counter[ReleaseOutcome]:
        return Counter(account.outcome for account in self.accounts)

    @cached_property
    def missing(self) -> list[Account]:
        return [account for account in self.accounts if account.is_missing]

    @property
    def summary(self) -> str:
        """The counts, as a sentence."""
        changes = [account for account in self.accounts if account.outcome is not ReleaseOutcome.DIRECT]
        noun = "pull request" if all(account.merged.number for account in changes) else "change"
        outcomes = (outcome for outcome in ReleaseOutcome if outcome is not ReleaseOutcome.DIRECT)
        listed = ", ".join(f"{self.counts[outcome]} {outcome}" for outcome in outcomes)
        direct = self.counts[ReleaseOutcome.DIRECT]
        aside = f" Also {counted(direct, 'direct commit')} with no note." if direct else ""
        return f"{counted(len(changes), noun)}: {listed}.{aside}"

    @property
    def warnings(self) -> list[str]:
        """What is amiss in the release as a whole. Each account has its own warnings too."""
        return [*unused_maps(self.maps, self.span), *unknown_kinds(self.entries, self.form.sections)]

    @property
    def gap(self) -> str:
        """Say how many notes are missing, as a clause. Empty if none is."""
        count = sum(len(account.unread) or account.is_missing for account in self.accounts)
        return f"{counted(count, 'note')} {'is' if count == 1 else 'are'} missing" if count else ""

    def obstacles(self) -> Iterator[str]:
        """Say why the release must be neither written nor published."""
        yield from (f"{override.cut} Nothing was changed." for override in self.maps.values() if override.cut)
        if self.is_json:
            yield "--write and --publish take a Markdown form. Redirect the JSON to a file, or give --form."
        if self.release.lacks_notes and not (self.entries or self.unreleased):
            direct = f"the range has {counted(self.counts[ReleaseOutcome.DIRECT], 'direct commit')} without one"
            yield f"No note was found, and {self.gap or direct}, so nothing was changed. `relnote audit` says more."

    @cached_property
    def form(self) -> Form:
        settings = self.context.config.changelog
        return form_of(settings.built_in(self.form_name) if self.form_name else settings)

    @property
    def is_json(self) -> bool:
        """Whether the form is krel's JSON, which is data and not a page."""
        return self.form.settings.form == "krel-json"

    @property
    def release(self) -> Release:
        lacks_notes = bool(self.missing or self.counts[ReleaseOutcome.DIRECT])
        return Release(self.name, self.date, self.span.start or None, lacks_notes)

    def page(self) -> str:
        """Lay out the release on its own, with its heading."""
        if self.is_json:
            return krel_json(self.entries, self.release, self.form)
        return f"{self.form.heading(self.release)}\n\n{self._body(self.form)}"

    def description(self) -> str:
        """Lay out the release for GitHub: in Markdown, with no heading."""
        body = self._body(form_in(Changelog(""), self.form.settings))
        return without_mentions(body) if self.unreleased else body

    def added_to(self, changelog: Changelog) -> str:
        """Give the changelog's text with the release in it."""
        form, release = form_in(changelog, self.form.settings), self.release
        heading, body = form.heading(release), self._body(form)
        return with_release(
            changelog, self.name or "", heading, body, release.previous, promotes=bool(self.unreleased)
        ).text

    @property
    def _corrections(self) -> list[Correction]:
        return corrections_of(self.accounts, self.maps)

    def _body(self, form: Form) -> str:
        if self.unreleased:
            return self.unreleased.body(self.entries, form, self._corrections)
        return form.body(self.entries, self.release)
