"""Cuts a release: puts it into a changelog, empties the Unreleased section, and moves the links on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from bot.changelog.document import Changelog, Release
from bot.changelog.editing import refuse_unwritable, with_block
from bot.changelog.headings import version_in_title
from bot.changelog.outline import DEFINITION
from bot.changelog.unreleased import left_behind, released_text
from bot.changelog.writing import write_heading
from bot.model.errors import UserError
from bot.text.versions import series_of, tag_key, version_in_tag

MARKER = "relnote: new releases go below"

_MARKED_LINE = re.compile(rf"(?m)^\ufeff?(?:<!--\s*{MARKER}[^>]*>|\.\. +{MARKER})")
_COMPARISON = re.compile(r"(.*/compare/)(\S+?)(\.{2,3})(\S+)")
# A version, or a directive that includes another file.
_HISTORY = re.compile(r"\d\.\d+\.\d+\s|include(?:::|\})|--8<--")
_COMPARED_RELEASES = 5
_LONGEST_PREAMBLE = 40


def refuse_release(changelog: Changelog, name: str) -> None:
    """Raise if the file cannot be written, shows no place for a release, or has this one."""
    refuse_unwritable(changelog)
    top = next(iter(changelog)).sections
    has_history = len(top) > 2 or top[-1].bullets or top[-1].end > _LONGEST_PREAMBLE or _HISTORY.search(changelog.text)
    if has_history and not (changelog.recent or changelog.unreleased) and not _MARKED_LINE.search(changelog.text):
        marker = f".. {MARKER}" if changelog.markup == "restructuredtext" else f"<!-- {MARKER} -->"
        raise UserError(f'{changelog.name}: found no release to go above. Put the line "{marker}" at the place.')
    if found := find_release(changelog, name):
        line = found.heading.lines.start + 1
        raise UserError(f"{changelog.name}:{line}: {name} is already there. Remove it, or name another --release.")


def find_release(changelog: Changelog, name: str) -> Release | None:
    """Find the release that has this name. `v1.2`, `1.2` and `1.2.0` are one version."""
    for release in changelog:
        if release.name and tag_key(release.name) == tag_key(name.partition("/")[0] if name[:1].isdigit() else name):
            return release
        # A heading that names no version, such as "Spring", is read as a section.
        for section in release.sections:
            if f"{section.heading.title} ".lower().startswith(f"{name.lower()} "):
                return Release(name, section.heading, [section])
    return None


def predecessor(changelog: Changelog, name: str) -> Release | None:
    """Find the release that a maintenance release of an older line follows. There is none for the newest release."""
    key = tag_key(name)
    latest = (tag_key(release.name) for release in changelog.recent[:_COMPARED_RELEASES])
    if changelog.is_oldest_first or not any(other[1] and other > key for other in latest):
        return None
    same_major = (release for release in changelog if tag_key(release.name)[0][:1] == key[0][:1])
    return next((release for release in same_major if release.name and tag_key(release.name) < key), None)


def listed_before(changelog: Changelog, name: str, numbers: Iterable[int]) -> dict[int | str, str]:
    """Find the last final release before this one that lists each of these pull requests."""
    wanted = set(map(str, numbers))
    older = (release for release in changelog if release.name and tag_key(release.name) < tag_key(name))
    return {
        entry.parts.pr: release.name or ""
        for release in sorted(older, key=lambda release: tag_key(release.name))
        if tag_key(release.name)[1]
        for section in release.sections
        if not wanted.isdisjoint(re.findall(r"\d+", changelog.text_of(range(section.start, section.end))))
        for entry in section.entries
        if entry.parts.pr
    }


def with_release(
    changelog: Changelog, name: str, heading: str, body: str, previous: str | None = None, *, promotes: bool = False
) -> Changelog:
    """Put a release in its place, spaced as the others are. With `promotes`, its body holds the unreleased entries."""
    refuse_release(changelog, name)
    lines, recent, unreleased = changelog.lines, changelog.recent, changelog.unreleased
    below = _usual_gap(lines[release.heading.lines.stop :][:2] for release in recent[:3])
    gap = _usual_gap(lines[: release.lines.start][:-3:-1] for release in recent[1:4])
    if not heading.startswith("#") or "\n" in heading:
        below, gap = max(below, 1), max(gap, 1)
    text = heading + "\n" * (1 + below) + body.rstrip("\n")
    patched = predecessor(changelog, name)
    if unreleased and not patched and _gives_way(changelog, unreleased, name, promotes=promotes):
        blocks = [left_behind(changelog, unreleased), text][:: -1 if changelog.is_oldest_first else 1]
        ending = [""] * gap if any(lines[unreleased.lines.stop :]) else []
        result = changelog.edited([(unreleased.lines, "\n\n".join(filter(None, blocks)).split("\n") + ending)])
    elif marker := _MARKED_LINE.search(changelog.text):
        result = with_block(changelog, changelog.source.line_at(marker.end()) + 1, text, gap)
    else:
        result = with_block(changelog, patched.lines.start if patched else changelog.newest_end, text, gap)
    starts = [release for release in recent if tag_key(release.name) == tag_key(previous)]
    model = next(filter(None, [patched, *starts, *recent]), None)
    return result.edited(_link_changes(result, name, heading, model, moves_on=not patched))


def renamed(changelog: Changelog, release: Release, name: str) -> Changelog:
    """Give a release another version, in its heading and in the links of that and of Unreleased."""
    old = re.escape((release.name or "").lstrip("vV"))
    new = partial(re.sub, rf"(?<!\d)(?<!\d\.){old}(?!\.?\d)", lambda _: version_in_tag(name) or name)
    # The rule under a title has to be as long as the title.
    heading = write_heading(new(release.heading.text), {}).split("\n")
    edits = [(release.heading.lines[: len(heading)], heading)]
    for at, link in enumerate(map(DEFINITION.fullmatch, changelog.lines)):
        if link and re.fullmatch(f"(?i)unreleased|.*{old}", link["label"]):
            edits.append((range(at, at + 1), [new(link[0])]))
    return changelog.edited(edits)


def _gives_way(changelog: Changelog, unreleased: Release, name: str, *, promotes: bool) -> bool:
    """Tell whether the release takes the place of the Unreleased section. Raise if that is for a later version."""
    planned = version_in_title(unreleased.heading.title)
    is_for_later = planned and tag_key(series_of(planned)) > tag_key(series_of(version_in_tag(name) or name))
    if promotes and is_for_later:
        raise UserError(
            f"{changelog.name}:{unreleased.heading.lines.start + 1}: these entries are for {planned}, not {name}. "
            "Correct that heading, or add an Unreleased heading below them."
        )
    # A heading such as "1.2.0 (unreleased)" has served its purpose, even with nothing under it.
    return promotes or bool(planned and not is_for_later and not released_text(changelog, unreleased))


def _usual_gap(samples: Iterable[Sequence[str]]) -> int:
    """Count the blank lines that these start with, as a rule. It is one where they do not agree."""
    gaps = [len(list(takewhile(lambda line: not line.strip(), lines))) for lines in samples]
    return next((gap for gap in gaps if gaps.count(gap) > len(gaps) / 2), 1)


def _link_changes(
    changelog: Changelog, name: str, heading: str, model: Release | None, *, moves_on: bool
) -> Iterator[tuple[range, list[str]]]:
    """Define the new heading's link like that of the release before. With `moves_on`, Unreleased's starts from it."""
    found = enumerate(map(DEFINITION.fullmatch, changelog.lines))
    defined = {link["label"].casefold(): (at, link["address"]) for at, link in found if link}
    new = (version_in_tag(name) or name).partition("/")[0]
    old = (model.name or "").lstrip("vV") if model else ""
    labels = model.heading.title.casefold().split() if model else []
    line, address = next(filter(None, map(defined.get, labels)), (0, ""))
    address = _moved_on(address, old, new) if old and old in address else ""
    at, unreleased = defined.get("unreleased", (0, ""))
    if moves_on and (link := _COMPARISON.fullmatch(unreleased)):
        version = version_in_tag(link[2])
        tag = link[2].removesuffix(version) + new if version else name
        yield range(at, at + 1), [changelog.lines[at].replace(link[1] + link[2], link[1] + tag)]
        if not address:
            line, address = at + 1, f"{link[1]}{link[2]}...{tag}"
    label = re.search(r"\[([^\[\]]+)\](?!\()", heading)
    if address and label and label[1].casefold() not in defined:
        yield range(line, line), [f"[{label[1]}]: {address}"]


def _moved_on(address: str, old: str, new: str) -> str:
    """Give a release's address with each version moved on by one."""
    if compared := _COMPARISON.fullmatch(address):
        site, first, dots, last = compared.groups()
        # Some projects compare from the newer tag.
        return site + dots.join([last, last.replace(old, new)] if old in last else [first.replace(old, new), first])
    before, _, after = address.rpartition(old)
    return before + new + after
