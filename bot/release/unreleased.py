"""A changelog's unreleased entries as part of a release: beside the changes' own notes, and under an editor's maps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.changelog.cutting import predecessor
from bot.changelog.document import Changelog, Release
from bot.changelog.editing import NewEntries, refuse_conflict, reworded, with_entries
from bot.changelog.outline import item_text
from bot.changelog.unreleased import is_for_authors, released_text, with_candidates
from bot.notes.paths import takes_entries
from bot.origins.maps import Maps
from bot.release.entry import Entry
from bot.release.forms import Form
from bot.release.maps import no_effect
from bot.release.outcomes import Account, ReleaseOutcome
from bot.text.entry import split_entry

_NUMBER = re.compile(r"(?:#|GH-|/pull/|:pr:`|\{pr\}`)(\d{1,9})\b")


@dataclass(frozen=True, slots=True)
class Correction:
    """What an editor's map does to a pull request's entries."""

    number: int
    texts: tuple[str, ...]
    """The entries as the pull request added them, by which those that name no number are known."""
    new_texts: tuple[str, ...]
    """These take their places in order, and any entry that is left over is dropped."""

    def is_about(self, item: str) -> bool:
        is_named = str(self.number) in item and split_entry(item_text(item.split("\n"))).pr == self.number
        return is_named or any(_spaced(text) in _spaced(item) for text in self.texts)


def corrections_of(accounts: Sequence[Account], maps: Maps) -> list[Correction]:
    corrections = []
    for account in accounts:
        number = account.merged.number
        override = maps.get(number or 0)
        if number and override and (override.text or override.do_not_publish):
            texts = tuple(passage.text for _, passage in account.context.notes.entries)
            corrections.append(Correction(number, texts, tuple(entry.text for entry in account.entries)))
    return corrections


class Unreleased:
    """The entries that a release takes from a changelog. It is false if there are none."""

    def __init__(self, changelog: Changelog, release: Release) -> None:
        self._changelog, self._release = changelog, release
        self._items = [
            (changelog.text_of(section.heading.lines) if section.heading else "", item.span)
            for section in release.own_sections
            for item in section.bullets
            if not is_for_authors(item)
        ]
        self._words = _spaced(changelog.text_of(release.lines))
        self.numbers = set(map(int, _NUMBER.findall(self._words)))

    def __len__(self) -> int:
        return len(self._items)

    def listed(self) -> list[tuple[str, str]]:
        """Give each entry as it is written, after the heading of its section."""
        return [(heading, self._changelog.text_of(lines)) for heading, lines in self._items]

    def lacks(self, entry: Entry) -> bool:
        return entry.number not in self.numbers and _spaced(entry.text).removesuffix(".") not in self._words

    def settled(self, account: Account) -> Account:
        """The account, given that the section is published as it stands."""
        override, config = account.override, account.context.config
        if account.merged.number not in self.numbers:
            added = (it for it in account.unmapped if it.text and takes_entries(it.note.origin.path or "", config))
            if account.entries and any(map(self.lacks, added)):
                return _warned(account, "The Unreleased section no longer has its entry in these words.")
        elif account.is_missing:
            return replace(account, outcome=ReleaseOutcome.PUBLISHED, reason="Another change added its entry.")
        elif account.outcome in (ReleaseOutcome.REVERTED, ReleaseOutcome.DUPLICATE):
            return _warned(account, f"The Unreleased section still lists it. {account.reason}")
        elif override and not (override.text or override.do_not_publish):
            return replace(account, warnings=(no_effect("It can only reword or withhold an unreleased entry."),))
        return account

    def body(self, added: Sequence[Entry], form: Form, corrections: Sequence[Correction] = ()) -> str:
        """Lay out its entries as they stand, with those of `added` that it lacks."""
        refuse_conflict(self._changelog)
        fresh = list(filter(self.lacks, added))
        # They join a list that has no sections under no heading.
        under = None if any(heading for heading, _ in self._items) else ""
        additions = [
            NewEntries([form.line(entry, under) for entry in entries], title, form.section_heading(title))
            for title, entries in form.groups(fresh).items()
        ]
        changelog = self._changelog.edited(self._corrected(corrections, form))
        changelog = with_entries(changelog, self._release, additions, form.order)
        text = released_text(changelog, changelog.at(self._release.heading.lines.start)[0])
        return "\n\n".join(filter(None, [text, "\n".join(form.links(fresh))])) + "\n"

    def _corrected(self, corrections: Sequence[Correction], form: Form) -> Iterator[tuple[range, list[str]]]:
        new_texts = {correction: iter(correction.new_texts) for correction in corrections}
        for _, lines in self._items:
            item = self._changelog.text_of(lines)
            if correction := next((each for each in corrections if each.is_about(item)), None):
                text = next(new_texts[correction], None)
                yield lines, reworded(item, text, form.settings.markup).split("\n") if text else []


def unreleased_in(changelog: Changelog, name: str | None, previous: str | None) -> Unreleased | None:
    """Find the entries that become this release. A maintenance release of an older line takes none."""
    release = changelog.unreleased
    if not release or not Unreleased(changelog, release) or (name and predecessor(changelog, name)):
        return None
    changelog = with_candidates(changelog, release, name, previous)
    return Unreleased(changelog, changelog.at(release.heading.lines.start)[0])


def _warned(account: Account, warning: str) -> Account:
    return replace(account, warnings=(*account.warnings, warning))


def _spaced(text: str) -> str:
    return " ".join(text.split())
