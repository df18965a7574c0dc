"""The changelog's section of unreleased entries, and how it is laid out as a release."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from bot.changelog import entries as listed
from bot.changelog.cutting import predecessor
from bot.changelog.document import Changelog, Release
from bot.changelog.editing import NewEntries, refuse_conflict, reworded, with_entries
from bot.changelog.outline import item_text
from bot.changelog.unreleased import is_for_authors, released_text, with_candidates
from bot.changelog.writing import in_markup, list_item
from bot.model.values import value_class
from bot.release.entry import Entry
from bot.release.forms import Form
from bot.text.markdown import BULLET
from bot.text.prefix import find_tag


@value_class
class Unreleased:
    """The section of a changelog that becomes the release."""

    changelog: Changelog
    release: Release

    @cached_property
    def entries(self) -> list[listed.Entry]:
        return [entry for section in self.release.own_sections for entry in section.entries]

    @cached_property
    def titles(self) -> list[str]:
        """List the titles of the sections that it has."""
        return [section.place.section for section in self.release.own_sections if section.place.section]

    @cached_property
    def _by_lines(self) -> dict[range | None, listed.Entry]:
        return {line.lines: line for line in self.entries}

    def _standing(self, entry: Entry) -> listed.Entry | None:
        """Find the entry's line, unless an editor has sent it to another section."""
        line = self._by_lines.get(entry.line)
        return line if line and not entry.is_moved and (entry.action_required or not line.place.is_urgent) else None

    def section_of(self, entry: Entry, form: Form) -> str:
        """Give the title or tag under which the entry stands."""
        if line := self._standing(entry):
            return line.place.section or line.parts.type or ""
        own = (title for title in self.titles if entry.is_moved and (title,) == entry.kinds)
        return next(own, None) or next(iter(form.groups([entry])))

    def body(self, entries: Sequence[Entry], form: Form) -> str:
        """Lay out the section with these entries: its own as they stand or were corrected, and then the others."""
        refuse_conflict(self.changelog)
        standing: dict[range | None, list[str]] = {}
        fresh: dict[str, list[str]] = {title: [] for title in form.order}
        for entry in entries:
            if self._standing(entry):
                standing[entry.line] = self.item(entry, form).split("\n")
            else:
                fresh.setdefault(self.section_of(entry, form), []).append(self.item(entry, form))
        additions = [NewEntries(items, title, form.section_heading(title)) for title, items in fresh.items()]
        edits = ((line.lines, standing.get(line.lines, [])) for line in self.entries)
        changelog = with_entries(self.changelog.edited(edits), self.release, additions, form.order)
        text = released_text(changelog, changelog.at(self.release.heading.lines.start)[0])
        links = form.links(entry for entry in entries if self._is_written_anew(entry, form))
        return "\n\n".join(filter(None, [text, "\n".join(links)])) + "\n" if text else ""

    def item(self, entry: Entry, form: Form) -> str:
        """Write one entry. A line of the section keeps all that an editor has not changed."""
        line, title = self._by_lines.get(entry.line), self.section_of(entry, form)
        if not line:
            return form.line(entry, title if self.titles or not self.entries else "")
        item, markup = self.changelog.text_of(line.lines), form.settings.markup
        if self._is_written_anew(entry, form) and (bullet := BULLET.match(item)):
            if not entry.edited:  # Its own ending stands.
                form = Form(form.settings.model_copy(update={"entry": form.entry_format.replace("{text}.", "{text}")}))
            written = form.line(replace(entry, authors=entry.authors or line.parts.authors), title)
            return list_item(bullet[0], item_text(written.split("\n")))
        is_standing = self._standing(entry)
        mark = "" if is_standing and line.place.is_urgent else form.breaking_mark(entry, title if self.titles else "")
        if mark or entry.edited or not is_standing:
            text, tag = entry.text, ""
            if line.parts.type:
                text = text[own.end :] if (own := find_tag(text)) else text
                tag = f"[{line.parts.type if is_standing or self.titles else title}] "
            item = reworded(item, tag + mark + text, markup)
        details = ["", list_item("  ", in_markup(entry.details, markup))] if entry.details else []
        return "\n".join([item, *details])

    def _is_written_anew(self, entry: Entry, form: Form) -> bool:
        """Tell whether the form writes the entry, because the changelog has no line with its citations."""
        line = self._by_lines.get(entry.line)
        if not line or entry.is_recited or (entry.also and entry.edited):
            return True
        cites = "{number}" in (form.settings.entry or "")
        is_bare = not (line.parts.references or line.parts.pulls or re.search(r"#\d|\n\s*[-*+\n]", entry.text))
        return bool(cites and is_bare and entry.number and entry.change and entry.change.paths)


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
