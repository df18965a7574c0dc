"""What the project's changelog says of a range: the entries that wait for this release, and those that have shipped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import Indel

from bot.changelog import entries as listed
from bot.changelog.cutting import find_release, listed_before, predecessor
from bot.changelog.document import Changelog, Release
from bot.changelog.editing import NewEntries, refuse_conflict, reworded, with_entries
from bot.changelog.unreleased import is_for_authors, released_text, with_candidates
from bot.changelog.writing import in_markup, list_item
from bot.model.origin import TITLE, Origin, OriginKind
from bot.model.pull import Pull
from bot.notes.note import Note
from bot.origins.commit import marked
from bot.release.account import Account
from bot.release.changes import Change, ChangeKey, Range
from bot.release.entry import Entry, Fate, Outcome
from bot.release.forms import Form
from bot.release.note_files import changes_more_than_notes
from bot.release.reading import breaking_mark
from bot.rules.context import Context
from bot.text.versions import series_of, tag_key, version_in_tag

_ALIKE = 0.6
_LISTED = Fate(Outcome.PUBLISHED, "The changelog has its entry.")


@dataclass(frozen=True)
class Unreleased:
    """The section of a changelog that becomes the release."""

    changelog: Changelog
    release: Release

    @cached_property
    def entries(self) -> list[listed.Entry]:
        return [entry for section in self.release.own_sections for entry in section.entries]

    def body(self, entries: Sequence[Entry], form: Form) -> str:
        """Lay out the section with these entries: its own as they stand or were corrected, and then the others."""
        refuse_conflict(self.changelog)
        standing = {entry.line: entry for entry in entries if entry.line and not entry.also}
        fresh = [entry for entry in entries if entry.line not in standing]
        # They join a list that has no sections under no heading.
        under = None if any(entry.place.section for entry in self.entries) else ""
        additions = [
            NewEntries([form.line(entry, under) for entry in group], title, form.section_heading(title))
            for title, group in form.groups(fresh).items()
        ]
        edits = ((line.lines, self._lines_of(line, standing.get(line.lines), form)) for line in self.entries)
        changelog = with_entries(self.changelog.edited(edits), self.release, additions, form.order)
        text = released_text(changelog, changelog.at(self.release.heading.lines.start)[0])
        return "\n\n".join(filter(None, [text, "\n".join(form.links(fresh))])) + "\n" if text else ""

    def _lines_of(self, line: listed.Entry, entry: Entry | None, form: Form) -> list[str]:
        if not entry:
            return []
        item, markup = self.changelog.text_of(line.lines), form.settings.markup
        mark = "" if line.place.is_urgent else form.breaking_mark(entry, line.place.section)
        if mark or entry.text != line.parts.text:
            tag = f"[{line.parts.type}] " if entry.text.startswith(f"[{line.parts.type}] ") else ""
            item = reworded(item, tag + mark + entry.text.removeprefix(tag), markup)
        details = ["", list_item("  ", in_markup(entry.details, markup))] if entry.details else []
        return "\n".join([item, *details]).split("\n")


def unreleased_in(
    changelog: Changelog, name: str | None, previous: str | None, *, even_empty: bool = False
) -> Unreleased | None:
    """Find the entries that become this release. A maintenance release of an older line takes none."""
    release = changelog.unreleased
    if not release or (name and predecessor(changelog, name)) or not (even_empty or _has_items(release)):
        return None
    changelog = with_candidates(changelog, release, name, previous)
    release = changelog.at(release.heading.lines.start)[0]
    return Unreleased(changelog, release) if _has_items(release) else None


def _has_items(release: Release) -> bool:
    return not all(is_for_authors(item) for section in release.own_sections for item in section.bullets)


@dataclass(frozen=True)
class Listing:
    """The changelog as a range leaves it."""

    changelog: Changelog
    path: str
    """From the top of the repository."""
    name: str | None
    """That of the release."""
    previous: str
    takes_entries: bool = False
    """Changes write their notes into it, so a release that was cut there already is the last word on them."""
    problem: str = ""
    """Why the file could not be read."""

    @cached_property
    def section(self) -> Unreleased | None:
        cut = find_release(self.changelog, self.name) if self.name and self.takes_entries else None
        return (
            Unreleased(self.changelog, cut)
            if cut
            else unreleased_in(self.changelog, self.name, self.previous, even_empty=self.takes_entries)
        )

    def shipped(self, span: Range, shared: Context) -> dict[ChangeKey, str]:
        """Find the pull requests that an earlier final release lists, and that can have been in it.

        A release that the range grew from cannot have had them, so its number is an issue's or is misplaced.
        """
        found = listed_before(self.changelog, self.name, span.pulls) if self.name else {}
        if span.shipped:
            found |= {
                note.pr: name
                for note in shared.history.notes
                for name in note.releases
                if note.pr and tag_key(name) <= tag_key(self.previous) and tag_key(name)[1]
            }
        series = series_of(version_in_tag(self.previous) or "")
        return {
            number: name
            for number, name in found.items()
            if tag_key(name) > tag_key(self.previous) or (span.shipped and series_of(name.lstrip("vV")) == series)
        }

    def share_out(self, accounts: Sequence[Account], shared: Context) -> list[Account]:
        """Give each entry of the section to its changes. One more account, which has no key, takes the rest."""
        own: dict[ChangeKey, list[listed.Entry]] = defaultdict(list)
        cited: dict[ChangeKey, list[listed.Entry]] = defaultdict(list)
        for line, (owner, *others) in self._owners(self.section, accounts) if self.section else ():
            own[owner].append(line)
            for other in others:
                cited[other].append(line)
        rest = [Account(Change(Pull(), ()), shared, (Entry(""),))] if own[""] else []
        return [
            self._with_lines(account, own[account.change.key], cited[account.change.key])
            for account in (*accounts, *rest)
        ]

    def _owners(
        self, section: Unreleased, accounts: Sequence[Account]
    ) -> Iterator[tuple[listed.Entry, list[ChangeKey]]]:
        """Find the changes that each entry is about: by its numbers, by their notes' words, or by who wrote it."""
        changes = {account.change.key: account.change for account in accounts}
        places = {key: place for place, key in enumerate(changes)}
        reverts = {
            account.change.key: account.excluded.by
            for account in accounts
            if account.excluded and account.excluded.outcome is Outcome.REVERTED
        }
        writers = self._writers(changes.values())
        by_words: dict[tuple[str, ...], list[ChangeKey]] = defaultdict(list)
        for account in accounts:
            for note in account.written:
                by_words[_words(note.text)] += [account.change.key] * (note.note.origin.path != self.path)
        for line in section.entries:
            wrote = writers[section.changelog.lines[line.lines.start].strip()]
            named: list[ChangeKey] = [number for number in line.parts.pulls if number in changes]
            if named and all(key in reverts for key in named):
                # A reverted change may have landed again, under another number and with its old entry.
                later = (key for key in wrote if places[key] > places.get(reverts[named[0]], 0))
                named += [
                    key for key in later if changes_more_than_notes(changes[key].pull, accounts[0].context.config)
                ]
            owners = sorted(named or by_words[_words(line.parts.text)] or wrote or [""], key=reverts.__contains__)
            yield line, owners if named else owners[:1]

    def _writers(self, changes: Iterable[Change]) -> dict[str, list[ChangeKey]]:
        """Find who wrote each line of the file, through later rewordings. One that was deleted may be written again."""
        writers: dict[str, list[ChangeKey]] = defaultdict(list)
        present: set[str] = set()
        for change in changes:
            patch = next((file.patch or "" for file in change.pull.files if file.filename == self.path), "")
            added, removed = (
                [*filter(None, map(str.strip, (row[1:] for row in patch.split("\n") if row.startswith(sign))))]
                for sign in "+-"
            )
            # A merge shows again the lines that the changes inside it wrote.
            new = [line for line in added if line not in present and line not in removed]
            gone = [line for line in removed if line not in added]
            for line in new:
                earlier = _closest(line, gone)
                writers[line] = writers[gone[earlier]] if earlier is not None else [*writers[line], change.key]
            present.difference_update(gone)
            present.update(new)
        return writers

    def _with_lines(self, account: Account, own: Sequence[listed.Entry], cited: Sequence[listed.Entry]) -> Account:
        """Put a change's lines in the place of the notes that they stand for."""
        base, notes = account.written[0], list(account.written)
        if own or cited:
            notes = [note for note in notes if note.note.origin != TITLE and (note.text or note.note.origin.path)]
        here = [note for note in notes if note.note.origin.path == self.path and note.text]
        elsewhere = [note for note in notes if note not in here and note.is_published]
        others = [note for note in notes if note not in here and note not in elsewhere]
        for line in (*own, *cited):
            if here:
                del here[_closest(line.parts.text, [note.text for note in here]) or 0]
            if elsewhere:
                alike = _closest(line.parts.text, [note.text for note in elsewhere])
                fate = Fate(Outcome.DUPLICATE, "The changelog has an entry for its change.", is_guess=True)
                others.append(replace(elsewhere.pop(alike or 0), fate=replace(fate, is_guess=alike is None)))
        mark = breaking_mark(account.change, account.context) if own else Note("")
        mark = replace(mark, is_breaking=mark.is_breaking or any(note.action_required for note in account.written))
        lines = [
            self._entry(line, note, base)
            for line, note in zip(own, marked([self._note(line) for line in own], mark), strict=True)
        ]
        if cited and not own:
            lines = [replace(base, text="", fate=_LISTED)]
        placed = [self._placed(note, account) for note in here]
        remarks = [
            f"{note.fate.reason} Move it from there."
            for note, old in zip(placed, here, strict=True)
            if note.is_published and note.fate != old.fate
        ]
        return replace(
            account,
            excluded=None
            if lines and account.excluded and account.excluded.outcome is Outcome.EXEMPT
            else account.excluded,
            written=(*lines, *placed, *elsewhere, *others),
            remarks=(*account.remarks, *remarks),
        )

    def _note(self, line: listed.Entry) -> Note:
        parts, origin = line.parts, Origin(OriginKind.FILE, self.path, line.lines.start + 1)
        kind = line.kind or line.place.section or None
        return Note(parts.text, kind, is_breaking=line.place.is_urgent, pulls=parts.pulls, origin=origin)

    def _entry(self, line: listed.Entry, note: Note, base: Entry) -> Entry:
        return replace(
            base,
            text=note.text,
            note=note,
            kinds=(note.type.lower(),) if note.type else base.kinds,
            action_required=note.is_breaking,
            details="" if note.explanation in note.text else note.explanation,
            fate=_LISTED,
            line=line.lines,
        )

    def _placed(self, entry: Entry, account: Account) -> Entry:
        """Settle an entry that a change wrote and that the section lacks, by where the file has it now."""
        text = self.changelog.text
        at = text.find(entry.note.text.partition("\n")[0])
        if at < 0:
            is_cited = re.search(rf"#{entry.number}\b", text) or not (self.previous and self.changelog.unreleased)
            return (
                entry
                if is_cited
                else replace(entry, fate=Fate(Outcome.NONE, "The changelog no longer has its entry.", is_guess=True))
            )
        name = self.changelog.at(self.changelog.source.position(at)[0] - 1)[0].name
        if not name or not tag_key(name)[1] or not self.previous:
            return entry
        is_older = tag_key(name) <= tag_key(self.previous)
        pull = account.change.pull
        if (
            is_older
            and entry.number == pull.number
            and (entry.note.pulls or changes_more_than_notes(pull, account.context.config))
        ):
            return replace(
                entry, fate=Fate(Outcome.PUBLISHED, f"Its entry stands under {name}, which did not have it.")
            )
        if is_older or (self.name and tag_key(name) < tag_key(self.name)):
            return replace(entry, fate=Fate(Outcome.DUPLICATE, f"Its entry stands under {name}.", is_guess=True))
        return entry


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


def _closest(text: str, others: Sequence[str]) -> int | None:
    """Find the place of the text that is most like this one, if any has most of its words."""
    found = process.extractOne(text, others, scorer=Indel.normalized_similarity, processor=_words, score_cutoff=_ALIKE)
    return found[2] if found else None
