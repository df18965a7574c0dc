"""Divides an Unreleased section into what becomes a release and what stays for the next changes."""

from collections.abc import Container, Iterable, Iterator, Sequence

from bot.changelog.document import Changelog, Release
from bot.changelog.editing import NewEntries, with_entries, without_items
from bot.changelog.entries import is_blank
from bot.changelog.headings import version_in_title
from bot.changelog.learning import LearntForm
from bot.changelog.outline import Part
from bot.text.versions import tag_key


def is_for_authors(part: Part) -> bool:
    """Tell whether a part is a comment or only holds a place, and so belongs in no release."""
    return part.kind == "comment" or (part.kind in ("bullet", "paragraph") and is_blank(part.entry))


def with_candidates(changelog: Changelog, unreleased: Release, name: str | None, previous: str | None) -> Changelog:
    """Add to the unreleased entries those that a final release's candidates have listed since `previous`."""
    key = tag_key(name)
    candidates = (each for each in changelog.recent if previous and key[1] and tag_key(each.name)[0] == key[0])
    return _with_copies(
        changelog, unreleased, (each for each in candidates if tag_key(previous) < tag_key(each.name) < key)
    )


def with_unreleased_moved(changelog: Changelog, release: Release) -> tuple[Changelog, Release]:
    """Move the entries that have come under Unreleased since the newest release was cut into that release."""
    unreleased = changelog.unreleased
    if not unreleased or release not in changelog.recent[:1] or version_in_title(unreleased.heading.title):
        return changelog, release
    changelog = _with_copies(changelog, release, [unreleased], LearntForm(changelog).sections)
    changelog = without_items(
        changelog, changelog.unreleased or unreleased, lambda part: part.kind == "bullet" and not is_for_authors(part)
    )
    return changelog, changelog.recent[0]


def _with_copies(
    changelog: Changelog, release: Release, others: Iterable[Release], order: Sequence[str] = ()
) -> Changelog:
    """Add to a release the entries of others that it lacks."""
    listed, additions = {changelog.text_of(item.span) for item in release.bullets}, []
    for section in (section for other in others for section in other.own_sections):
        written = (changelog.text_of(item.span) for item in section.bullets if not is_for_authors(item))
        items = [item for item in written if item not in listed]
        listed.update(items)
        additions.append(NewEntries(items, section.place.section, section.heading.text))
    return with_entries(changelog, release, additions, order or [new.title for new in additions])


def released_text(changelog: Changelog, unreleased: Release) -> str:
    """Give what stands under the heading, without comments, placeholders and empty sections."""
    span = range(unreleased.heading.lines.stop, unreleased.lines.stop)
    return _excerpt(changelog.lines, span, set(span).difference(*_unpublished(unreleased)))


def left_behind(changelog: Changelog, unreleased: Release) -> str:
    """Give what stays for the next changes. A heading that names the version goes, and its template with it."""
    sections, heading = unreleased.own_sections, unreleased.heading
    kept = [range(unreleased.lines.start, heading.lines.start)]
    if version_in_title(heading.title):
        kept += (part.span for section in sections for part in section.parts if part.kind == "comment")
    else:
        # A comment or a blank under a heading tells authors what to put there.
        templates = (section for section in sections if any(map(is_for_authors, section.parts[:1])))
        kept += [heading.lines, *_unpublished(unreleased), *(each.heading.lines for each in templates)]
    return _excerpt(changelog.lines, unreleased.lines, set().union(*kept))


def _unpublished(unreleased: Release) -> Iterator[range]:
    """Yield the lines that are for authors, and the headings with nothing else under them or their subsections."""
    filled_level = 0
    for section in reversed(unreleased.own_sections):
        staying = [part.span for part in section.parts if is_for_authors(part)]
        yield from staying
        if len(staying) < len(section.parts) or filled_level > section.heading.level:
            filled_level = section.heading.level
        else:
            yield section.heading.lines


def _excerpt(lines: list[str], span: range, kept: Container[int]) -> str:
    """Join some of the lines. Between two of them stays the longest run of blank lines that was there."""
    taken: list[str] = []
    gap = run = 0
    for at in span:
        run = 0 if lines[at].strip() else run + 1
        gap = max(gap, run)
        if not run and at in kept:
            taken += [*[""] * gap, lines[at]]
            gap = 0
    return "\n".join(taken).strip("\n")
