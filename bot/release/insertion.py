"""Adding a release to a changelog, and changing nothing else in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from pathlib import PurePath

from bot.model.errors import UserError
from bot.model.text import Edit, apply_edits
from bot.notes.headings import LABEL_LEVEL, plain_title, version_in_title
from bot.release.entry import Entry
from bot.release.forms import Form, Release
from bot.release.layout import DEFINITION, Layout, PlacedHeading
from bot.release.merged import PullOrCommit
from bot.release.unreleased import Correction, Unreleased
from bot.text.versions import VERSION, release_key, series_of, version_in_tag

MARKER = "<!-- relnote: new releases go below -->"
RST_MARKER = ".. relnote: new releases go below"

_MARKS_OF_TOOLS = {"towncrier": "towncrier release notes start", "scriv": "scriv-insert-here"}
_WRITABLE = ("", ".md", ".markdown", ".mdx", ".rst", ".txt")
_COMPARED_WITH_BRANCH = re.compile(r"(.*/compare/)(\S+?)(\.{2,3}\S+)")


class Changelog:
    def __init__(self, text: str, name: str) -> None:
        self.layout, self.name = Layout(text, name), name
        self._source = self.layout.source

    @cached_property
    def unreleased(self) -> Unreleased | None:
        """The Unreleased section, if it has entries."""
        title = self.layout.unreleased
        return (Unreleased(self.layout, title) or None) if title else None

    def listed_before(self, release: str) -> dict[PullOrCommit, str]:
        """The pull requests under older final releases. Those of a candidate are listed again in its release."""
        newest = release_key(version_in_tag(release) or release)
        listed: dict[PullOrCommit, str] = {}
        for note in self.layout.parsed.notes():
            if note.pr and note.release and release_key(note.release)[1] and release_key(note.release) < newest:
                listed[note.pr] = note.release
        return listed

    def refuse_repeat(self, release: str) -> None:
        """Raises if the release is there already. `v1.2`, `1.2` and `1.2.0` are one version."""
        version = re.search(rf"{VERSION}$", release.partition("/")[0] if release[:1].isdigit() else release)
        for title in self.layout.titles:
            same_version = version and title.release and release_key(title.release) == release_key(version[0])
            same_name = f"{title.words} ".lower().startswith(f"{plain_title(release).lower()} ")
            if (same_version or same_name) and title is not self.layout.unreleased:
                line = title.lines.start + 1
                raise UserError(
                    f"{self.name}:{line}: {release} is already there. Remove it, or name another --release."
                )

    def refuse_unwritable(self) -> None:
        """Raises if the file is in another markup, is another tool's, or shows no place for a release."""
        suffix = PurePath(self.name).suffix.lower()
        layout = self.layout
        if suffix not in _WRITABLE and not suffix[1:].isdigit():
            raise UserError(f"{self.name}: only Markdown and reStructuredText can be written. Leave out --write.")
        for tool, mark in _MARKS_OF_TOOLS.items():
            if mark in self._source.text:
                raise UserError(f"{tool} writes {self.name}. Run `relnote audit` on the range, and then {tool}.")
        has_place = layout.releases or layout.unreleased or self._below_marker() is not None
        has_history = layout.items or len(layout.titles) > 1 or re.search(r"\d+\.\d+\.\d+\s", self._source.text)
        if has_history and not has_place:
            marker = RST_MARKER if suffix == ".rst" else MARKER
            raise UserError(f'{self.name}: found no release to go above. Put the line "{marker}" at the place.')

    def cut(
        self, entries: Sequence[Entry], release: Release, form: Form, corrections: Sequence[Correction] = ()
    ) -> str:
        """The text with the release in it. It takes over the unreleased entries, and the links at the foot follow."""
        self.refuse_unwritable()
        self.refuse_repeat(release.name or "")
        heading = form.heading(self._as_named_here(release), self._level)
        if self.unreleased:
            self._refuse_later_plans(self.unreleased.title, release)
            edit = self._promotion(self.unreleased, heading, self.unreleased.body(entries, form, corrections))
        else:
            edit = self._insertion(self._headed(heading, form.body(entries, release, self._level)))
        return apply_edits(self._source.text, [edit, *self._link_edits(heading, release)])

    def with_release(self, entries: Sequence[Entry], release: Release, form: Form) -> str:
        """The text with the release added below the marker, or else above the newest release.

        A built-in heading follows the others in its level, and in having a `v` or not.
        """
        self.refuse_repeat(release.name or "")
        page = form.page(entries, self._as_named_here(release), self._level)
        return apply_edits(self._source.text, [self._insertion(page)])

    def _refuse_later_plans(self, title: PlacedHeading, release: Release) -> None:
        planned = version_in_title(title.words)
        if planned and release_key(series_of(planned)) > release_key(series_of(release.version)):
            raise UserError(
                f"{self.name}:{title.lines.start + 1}: these entries are for {planned}, not {release.name}. "
                "Correct that heading, or add an Unreleased heading below them."
            )

    @cached_property
    def _level(self) -> int | None:
        title = self.layout.nesting_release() or self.layout.unreleased
        return title.level if title and title.level < LABEL_LEVEL else None

    def _as_named_here(self, release: Release) -> Release:
        newest = next(iter(self.layout.releases), None)
        is_bare = newest and newest.words[:1].isdigit()
        is_plain = newest and (newest.release or "")[:1].isdigit() and re.fullmatch(VERSION, release.name or "")
        return replace(release, name=release.version) if is_bare or is_plain else release

    def _offset(self, line: int) -> int:
        return self._source.starts[line] if line < len(self._source.starts) else len(self._source.text)

    def _insertion(self, section: str) -> Edit:
        text, eol, layout = self._source.text, self._source.eol, self.layout
        goes_last = not layout.releases or layout.is_oldest_first
        at = self._below_marker() or self._offset(layout.foot if goes_last else layout.releases[0].lines.start)
        before, section = text[:at].removeprefix("\ufeff"), section.replace("\n", eol)
        if before and not before.endswith(eol * 2):
            section = (eol if before.endswith(eol) else eol * 2) + section
        if at < len(text) and not text.startswith(eol, at):
            section += eol * (2 if before.endswith(eol * 3) else self._gap_above)
        return Edit(at, at, section)

    def _headed(self, heading: str, body: str) -> str:
        """The body under its heading, after as many blank lines as the newest releases have there."""
        lines = self.layout.lines
        below = (lines[title.lines.stop : title.lines.stop + 2] for title in self.layout.releases[:3])
        is_one_line = heading.startswith("#") and "\n" not in heading
        return heading + "\n" * (1 + max(_usual_gap(below), 0 if is_one_line else 1)) + body

    @cached_property
    def _gap_above(self) -> int:
        """How many blank lines stand between the newest releases."""
        lines, starts = self.layout.lines, [title.lines.start for title in self.layout.releases[1:4]]
        return _usual_gap(lines[max(at - 2, 0) : at][::-1] for at in starts)

    def _promotion(self, unreleased: Unreleased, heading: str, body: str) -> Edit:
        """Leaves the Unreleased heading for the next changes, unless it names the version."""
        title = unreleased.title
        kept = "" if version_in_title(title.words) else self.layout.text_of(title.lines)
        text = "\n\n".join(filter(None, [kept, unreleased.left_behind(), self._headed(heading, body)]))
        end = self._offset(unreleased.lines.stop)
        if end < len(self._source.text):
            text += "\n" * self._gap_above
        return Edit(self._offset(title.lines.start), end, text.replace("\n", self._source.eol))

    def _below_marker(self) -> int | None:
        source = self._source
        if RST_MARKER in source.lines:
            return self._offset(source.lines.index(RST_MARKER) + 1)
        if MARKER not in source.text:
            return None
        marks = (leaf for leaf in source.leaves if leaf.kind == "html" and source.lines[leaf.first].strip() == MARKER)
        return next((self._offset(leaf.first + 1) for leaf in marks), None)

    def _link_edits(self, heading: str, release: Release) -> Iterator[Edit]:
        """Points Unreleased's link at the new tag, and defines the new heading's link after the newest release's."""
        layout, source = self.layout, self._source
        start = self.unreleased.lines.stop if self.unreleased else 0
        matches = ((at, DEFINITION.fullmatch(layout.lines[at])) for at in range(start, len(layout.lines)))
        defined = {found["label"].casefold(): (at, found["address"]) for at, found in matches if found}
        newest = layout.releases[-1 if layout.is_oldest_first else 0] if layout.releases else None
        version = (newest.release or "").lstrip("vV") if newest else ""
        new = release.version.partition("/")[0]
        label = _label_in(heading)
        model = defined.get(_label_in(layout.text_of(newest.lines)).casefold()) if newest else None
        place, address = None, ""
        if model and version in model[1]:
            place, address = source.starts[model[0]], _for_next_release(model[1], version, new)
        if "unreleased" in defined and (link := _COMPARED_WITH_BRANCH.fullmatch(defined["unreleased"][1])):
            at, old = defined["unreleased"][0], version_in_tag(link[2])
            tag = link[2].removesuffix(old) + new if old else release.name or ""
            first = source.starts[at] + layout.lines[at].index(link[0]) + link.start(2)
            yield Edit(first, first + len(link[2]), tag)
            if place is None and label:
                end = source.line_end(at)
                yield Edit(end, end, f"{source.eol}[{label}]: {link[1]}{link[2]}...{tag}")
        if place is not None and label and label.casefold() not in defined:
            yield Edit(place, place, f"[{label}]: {address}{source.eol}")


def _usual_gap(samples: Iterable[Sequence[str]]) -> int:
    """How many blank lines these start with, as a rule. It is one where they do not agree."""
    gaps = [len(list(takewhile(lambda line: not line.strip(), lines))) for lines in samples]
    return next((gap for gap in gaps if gaps.count(gap) > len(gaps) / 2), 1)


def _label_in(heading: str) -> str:
    """The words in square brackets that a definition elsewhere makes a link of."""
    label, _, after = heading.partition("[")[2].partition("]")
    return "" if after.startswith("(") else label


def _for_next_release(address: str, version: str, new: str) -> str:
    """A release's address with each version moved on by one."""
    before, newest, after = address.rpartition(version)
    if compared := _COMPARED_WITH_BRANCH.fullmatch(address):
        tag = compared[3].lstrip(".")
        before = compared[1] + tag + compared[3].rpartition(newest)[0]
    return before + new + after
