"""Adding a release to a changelog, and changing nothing else in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.history.read.headings import Headings, plain_title
from bot.model.errors import UserError
from bot.release.entry import Entry
from bot.release.forms import Form, Release
from bot.text.markdown import Source
from bot.text.versions import VERSION, release_key

MARKER = "<!-- relnote: new releases go below -->"


class _Heading(NamedTuple):
    offset: int
    level: int
    title: str
    release: str | None


class Changelog:
    def __init__(self, text: str, name: str) -> None:
        self._source, self._name = Source(text), name
        self._headings = list(self._read_headings())

    def refuse_repeat(self, release: str) -> None:
        """Raises if the release is there already. `v1.2`, `1.2` and `1.2.0` are one version."""
        version = re.search(rf"{VERSION}$", release)
        for heading in self._headings:
            same_version = version and heading.release and release_key(heading.release) == release_key(version[0])
            if same_version or f"{heading.title} ".lower().startswith(f"{plain_title(release).lower()} "):
                line = self._source.position(heading.offset)[0]
                raise UserError(
                    f"{self._name}:{line}: {release} is already there. Remove it, or name another --release."
                )

    def with_release(self, entries: Sequence[Entry], release: Release, form: Form) -> str:
        """The text with the release added below the marker, or else above the newest release.

        The new heading follows the newest one in its level, and in having a `v` or not.
        """
        name, text, eol = release.name or "", self._source.text, self._source.eol
        self.refuse_repeat(name)
        newest = next((heading for heading in self._headings if heading.release), None)
        if newest and newest.release and newest.release[0].isdigit() and re.fullmatch(VERSION, name):
            release = replace(release, name=name.lstrip("vV"))
        section = form.page(entries, release, newest.level if newest else None).replace("\n", eol)
        at = self._below_marker() or (newest.offset if newest else len(text))
        before, after = text[:at], text[at:]
        tail = before.removeprefix("\ufeff")
        if tail and not tail.endswith(eol * 2):
            before += eol if tail.endswith(eol) else eol * 2
        if after and not after.startswith(eol):
            section += eol
        return before + section + after

    def _below_marker(self) -> int | None:
        source = self._source
        marks = (leaf for leaf in source.leaves if leaf.kind == "html" and source.lines[leaf.first].strip() == MARKER)
        return next((min(source.line_end(leaf.first) + len(source.eol), len(source.text)) for leaf in marks), None)

    def _read_headings(self) -> Iterator[_Heading]:
        source = self._source
        for leaf in source.leaves:
            line = source.lines[leaf.first]
            # A heading within a note is indented, or follows the bullet.
            if leaf.kind == "heading" and not re.match(r"\s\s|[-*+>] ", line):
                level = {"=": 1, "-": 2}.get(leaf.fence, len(leaf.fence))
                title, reader = line.strip("# \t"), Headings(None)
                reader.enter(title, level)
                yield _Heading(source.starts[leaf.first], level, plain_title(title), reader.release)
