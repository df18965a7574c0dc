"""Adds entries to a release that is in a changelog, and changes nothing else there."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.changelog.document import Changelog, Release, Section
from bot.changelog.entries import says_nothing
from bot.changelog.headings import plain_title
from bot.changelog.learning import LearntForm, format_of, tag_of
from bot.changelog.outline import Part, item_text
from bot.changelog.writing import in_markup, list_item, write_heading
from bot.model.errors import UserError
from bot.model.origin import Markup
from bot.model.values import value_class
from bot.text.entry import split_entry
from bot.text.markdown import BULLET

_OTHER_MARKUP = re.compile(r"\.(?:adoc|asciidoc|html?|org|pod|rdoc|tex|xml|json|ya?ml)$", re.IGNORECASE)
_CONFLICT = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)


@value_class
class NewEntries:
    """Entries as they are to be written, and the section that they belong in."""

    items: Sequence[str]
    title: str
    """That of the section, or the tag that the entries have."""
    heading: str
    """What to write if the release lacks the section. With none, they go directly under the release's heading."""


def refuse_unwritable(changelog: Changelog) -> None:
    """Raise if the file is in a markup that cannot be written, or in the middle of a merge."""
    if _OTHER_MARKUP.search(changelog.name):
        raise UserError(f"{changelog.name}: only Markdown and reStructuredText can be written. Leave out --write.")
    refuse_conflict(changelog)


def refuse_conflict(changelog: Changelog) -> None:
    if conflict := _CONFLICT.search(changelog.text):
        line, _ = changelog.source.position(conflict.start())
        raise UserError(f"{changelog.name}:{line}: this is the marker of a merge conflict. Resolve that first.")


def with_block(changelog: Changelog, line: int, text: str, gap: int = 1) -> Changelog:
    """Put a text before a line. At least one blank line is to stand above it, and `gap` below it."""
    lines = changelog.lines
    above = [""] if line and lines[line - 1].strip() else []
    blanks = next((at - line for at in range(line, len(lines)) if lines[at].strip()), gap)
    return changelog.edited([(range(line, line), [*above, *text.split("\n"), *[""] * (gap - blanks)])])


def with_entries(
    changelog: Changelog, release: Release, additions: Iterable[NewEntries], order: Sequence[str]
) -> Changelog:
    """Add entries at the end of their sections. A new section or tag takes its place by the titles in `order`."""
    for new in additions:
        if new.items:
            changelog = _added_to_section(changelog, changelog.at(release.heading.lines.start)[0], new, order)
    return changelog


def without_items(changelog: Changelog, release: Release, goes: Callable[[Part], object]) -> Changelog:
    """Take parts out of a release, each with the heading that has nothing else under it."""
    spans, lines = [], changelog.lines
    for section in release.own_sections:
        taken = [part.span for part in section.parts if goes(part)]
        is_emptied = taken and section.heading.lines and len(taken) == len(section.parts)
        spans += [range(section.start, section.end)] if is_emptied else taken
    gone = set().union(*spans)
    # What stood between two blank lines takes one along.
    for span in spans:
        above = next((lines[at] for at in reversed(range(span.start)) if at not in gone), "")
        gone.update([] if above or "".join(lines[span.stop :][:1]) else [span.stop])
    return changelog.edited((range(at, at + 1), []) for at in gone if at < len(lines))


def _added_to_section(changelog: Changelog, release: Release, new: NewEntries, order: Sequence[str]) -> Changelog:
    """Add the entries to their section of the release. If there is none, make it where `order` puts it."""
    sections, title, titles = release.own_sections, _folded(new.title), list(map(_folded, order))
    later = titles[titles.index(title) + 1 :] if title in titles else []
    named = (section for section in sections[1:] if title and _folded(section.place.section) == title)
    is_flat = not new.heading or [section for section in sections if section.entries] == sections[:1]
    home = next(named, sections[0] if is_flat else None)
    if not home:
        following = next((section for section in sections if _folded(section.place.section) in later), None)
        line = following.start if following else _end_of(sections[-1], release)
        return with_block(changelog, line, "\n".join([new.heading, "", *new.items]))
    if not home.bullets:
        return with_block(changelog, _end_of(home, release), "\n".join(new.items))
    return _among(changelog, home.bullets, new, later)


def _among(changelog: Changelog, bullets: list[Part], new: NewEntries, later: list[str]) -> Changelog:
    """Put entries into a list, after those with their tag, and with that list's bullet and spacing."""
    alike = [item for item in bullets if _tag(item) == _folded(new.title)]
    following = next((item for item in bullets if _tag(item) in later and not alike), None)
    neighbour = following or (alike or bullets)[-1]
    marker = BULLET.findall(f"{neighbour.lines[0]} ")[0]
    gap = [""] * (len(bullets) > 1 and bullets[0].span.stop < bullets[1].first)
    lines: list[str] = []
    for item in new.items:
        written = list_item(marker, item_text(item.split("\n"))).split("\n")
        lines += written + gap if following else gap + written
    line = neighbour.first if following else neighbour.span.stop
    return changelog.edited([(range(line, line), lines)])


def _end_of(section: Section, release: Release) -> int:
    """Find the line after a section's content. Comments that follow it are about what comes next."""
    parts = [part for part in section.parts if part.kind != "comment"] or (
        section.parts if section.heading.lines else []
    )
    return parts[-1].span.stop if parts else (section.heading.lines or release.heading.lines).stop


def _folded(title: str) -> str:
    return plain_title(title).casefold()


def _tag(item: Part) -> str:
    return tag_of(item).casefold()


def with_unreleased_entry(changelog: Changelog, item: str, section: str | None) -> Changelog:
    """Add an entry to the unreleased changes, with any heading that is missing, in the form of the others."""
    refuse_unwritable(changelog)
    form = LearntForm(changelog)
    is_markdown = changelog.markup == "markdown"
    if not changelog.unreleased and (changelog.recent or is_markdown):
        model = format_of(changelog.recent[0].heading) if changelog.recent else "## {section}"
        changelog = with_block(changelog, changelog.newest_end, write_heading(model, {"section": "Unreleased"}))
    release = changelog.unreleased
    if not release:
        raise UserError(f"{changelog.name} has no heading for unreleased changes. Add one, and run this again.")
    # Set any lower than the headings of kinds, a new section would count as a part of the last of those.
    beside = (format_of(each.heading) for each in release.own_sections if each.place.kind)
    model = next(beside, form.section) or ("### {section}" if is_markdown else "")
    heading = write_heading(model, {"section": section.rstrip(":")}) if section and not form.has_tags else ""
    changelog = with_entries(changelog, release, [NewEntries([item], section or "", heading)], form.sections)
    # "Nothing changed yet." goes, and so does a "None" beside entries.
    release = changelog.at(release.heading.lines.start)[0]
    filled = [part for each in release.own_sections if each.entries or not each.heading.lines for part in each.parts]
    return without_items(changelog, release, lambda part: part in filled and says_nothing(part.entry))


def reworded(item: str, text: str, markup: Markup = Markup.MARKDOWN) -> str:
    """Put another note between a list item's bullet, tag and references."""
    bullet = BULLET.match(item)
    if not bullet:
        return item
    parts = split_entry(item_text(item.split("\n")))
    tag = f"[{parts.type}] " if parts.type and not text.startswith("[") else ""
    text = text.removesuffix(".") if parts.tail.endswith(".") else text
    tail = " " * bool(parts.tail[:1].strip()) + parts.tail
    return list_item(bullet[0], in_markup(text, markup), parts.lead + tag, tail)
