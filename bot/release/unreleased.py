"""The changelog's section of unreleased entries, and how it is laid out as a release."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.changelog import entries as listed
from bot.changelog.cutting import predecessor
from bot.changelog.document import Changelog, Release
from bot.changelog.editing import NewEntries, refuse_conflict, reworded, with_entries
from bot.changelog.unreleased import is_for_authors, released_text, with_candidates
from bot.changelog.writing import in_markup, list_item
from bot.release.entry import Entry
from bot.release.forms import Form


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
        standing = {entry.line: entry for entry in entries if entry.line and not (entry.also and entry.edited)}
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
        if mark or entry.edited:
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
