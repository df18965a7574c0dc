"""What the project's changelog says of a range: the entries that wait for this release, and those that have shipped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import Indel

from bot.changelog.cutting import find_release, listed_before
from bot.changelog.document import Changelog, Release
from bot.changelog.entries import Entry
from bot.changelog.headings import version_in_title
from bot.changelog.unreleased import with_unreleased_moved
from bot.history.index import History
from bot.model.origin import Origin, OriginKind
from bot.model.values import value_class
from bot.notes.note import Note
from bot.release.changes import Change, ChangeKey, Range
from bot.release.entry import Line
from bot.release.unreleased import Unreleased, unreleased_in
from bot.text.versions import series_of, tag_key, version_in_tag

_ALIKE = 0.6


@value_class
class Listing:
    """The changelog as a range leaves it."""

    changelog: Changelog
    path: str = ""
    """From the top of the repository."""
    name: str | None = None
    """That of the release."""
    previous: str = ""
    takes_entries: bool = False
    is_open: bool = False
    """The release has no tag yet."""

    @cached_property
    def cut(self) -> Release | None:
        """This very release, if changes write their notes into the file and it has a section for the version."""
        if not (self.name and self.takes_entries):
            return None
        planned = (release for release in self.changelog.upcoming if release is not self.changelog.unreleased)
        same = (
            release for release in planned if tag_key(version_in_title(release.heading.title)) == tag_key(self.name)
        )
        return find_release(self.changelog, self.name) or next(same, None)

    @cached_property
    def section(self) -> Unreleased | None:
        if self.cut:
            found = self.changelog, self.cut
            return Unreleased(*(with_unreleased_moved(*found) if self.is_open else found))
        return unreleased_in(self.changelog, self.name, self.previous, even_empty=self.takes_entries)

    def shipped(self, span: Range, history: History) -> dict[ChangeKey, str]:
        """Find the pull requests that an earlier final release lists, and that can have been in it.

        A release that the range grew from cannot have had them, so its number is an issue's or is misplaced.
        """
        previous, series = tag_key(self.previous), series_of(version_in_tag(self.previous) or "")
        found = [*listed_before(self.changelog, self.name, span.pulls).items()] if self.name else []
        shipped = {number: name for number, name in found if tag_key(name) > previous}
        if span.shipped:
            found += ((note.pr, name) for note in history.notes for name in note.releases if note.pr)
            shipped |= {
                number: name
                for number, name in found
                if series_of(name.lstrip("vV")) == series and tag_key(name) <= previous
            }
        return shipped

    def of_candidates(self) -> list[Entry]:
        """List the entries of the pre-releases since the previous release."""
        since = (each for each in self.changelog.recent if tag_key(each.name) > tag_key(self.previous))
        sections = (section for each in since if not tag_key(each.name)[1] for section in each.own_sections)
        return [entry for section in sections for entry in section.entries]

    def lines(self, changes: Iterable[Change]) -> Iterator[tuple[Line, list[ChangeKey]]]:
        """Yield each entry of the section as a note, with the changes that wrote it."""
        if not self.section:
            return
        writers = self._writers(changes)
        for entry in self.section.entries:
            line = Line(
                entry.parts.text,
                entry.kind or entry.place.section or None,
                is_breaking=entry.place.is_urgent,
                pulls=entry.parts.pulls,
                origin=Origin(OriginKind.FILE, self.path),
                lines=entry.lines,
            )
            yield line, writers[self.section.changelog.lines[entry.lines.start].strip()]

    def rows_of(self, change: Change) -> list[list[str]]:
        """Give the lines that a change adds to the file, and those that it removes."""
        rows = "\n".join(file.patch or "" for file in change.pull.files if file.filename == self.path).split("\n")
        return [[row[1:] for row in rows if row.startswith(sign)] for sign in "+-"]

    def _writers(self, changes: Iterable[Change]) -> dict[str, list[ChangeKey]]:
        """Find who wrote each line of the file, through later rewordings. One that was deleted may be written again."""
        writers: dict[str, list[ChangeKey]] = defaultdict(list)
        present: set[str] = set()
        for change in changes:
            added, removed = (set(map(str.strip, rows)) for rows in self.rows_of(change))
            gone = sorted(removed - added)
            # A merge shows again the lines that the changes inside it wrote.
            for line in added - removed - present:
                earlier = closest(line, gone)
                writers[line] = writers[earlier] if earlier else [*writers[line], change.key]
            present.difference_update(gone)
            present.update(added)
        return writers

    def is_superseded(self, note: Note) -> bool:
        """Tell whether it is an entry of this file for which the section speaks, by having it or by lacking it."""
        if note.origin.path != self.path:
            return False
        release = self.release_with(note)
        if release:
            return bool(self.section and release in (self.section.release, *self.section.changelog.upcoming))
        # With no section, it may have been reworded where it stands.
        is_cited = any(f"#{number}" in self.changelog.text for number in note.pulls)
        return bool(self.section or (self.previous and self.changelog.unreleased and not is_cited))

    def release_with(self, note: Note) -> Release | None:
        """Find where the file has the words of a note that a change wrote into it."""
        changelog = self.section.changelog if self.section else self.changelog
        at = changelog.text.find(note.text.partition("\n")[0]) if note.origin.path == self.path else -1
        return changelog.at(changelog.source.position(at)[0] - 1)[0] if at >= 0 else None


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


def closest(text: str, others: Sequence[str]) -> str | None:
    """Find the text that is most like this one, if any has most of its words."""
    found = process.extractOne(
        text, others, scorer=Indel.normalized_similarity, processor=words_of, score_cutoff=_ALIKE
    )
    return found[0] if found else None
