"""What the headings above a changelog entry say about it."""

import re
from dataclasses import dataclass, replace

from bot.change.kinds import is_kind_heading
from bot.notes.headings import Releases, plain_title
from bot.text.shapes import parts_of

_URGENT = ("urgent upgrade", "action required", "actions required", "before upgrading", "breaking")
_NEGATIONS = {"no", "non", "not"}
_NO_NOTES = {
    *("contents", "table of contents", "contributors", "new contributors", "checksums", "assets"),
    *("download", "downloads", "client binaries", "server binaries", "node binaries"),
}
_NO_NOTES_OPENINGS = ("download for ", "downloads for ", "external dependenc")
_DEPENDENCIES = re.compile(r"(?:\w+ ){0,2}dependenc(?:ies|y (?:changes|updates|versions))", re.IGNORECASE)
_LONGEST_SIG = 40


@dataclass(frozen=True, slots=True)
class Placement:
    """What the headings above an entry say of it."""

    kind: str | None = None
    sigs: tuple[str, ...] = ()
    urgent: bool = False
    lists_kinds: bool = False
    lists_dependencies: bool = False
    holds_notes: bool = True


class Headings(Releases):
    """Follows the headings of one changelog from the top, and knows what those above an entry say of it."""

    def __init__(self, release: str | None) -> None:
        super().__init__(release)
        self._open = [(0, Placement())]

    @property
    def place(self) -> Placement:
        return self._open[-1][1]

    def enter(self, heading: str, level: int) -> bool:
        """Take in the next heading, and say whether it opens a release, or the notes that have not shipped."""
        title = plain_title(heading)
        while self._open[-1][0] >= level:
            self._open.pop()
        opens = self.opens(title, level)
        if opens and self.is_named:
            del self._open[1:]
        self._open.append((level, _under(self.place, title)))
        return opens


def _under(place: Placement, title: str) -> Placement:
    lower = title.lower()
    sig = title[4:] if title.startswith(("SIG ", "SIG-")) else ""
    is_urgent = any(words in lower for words in _URGENT) and _NEGATIONS.isdisjoint(parts_of(title))
    return replace(
        place,
        kind=title if place.lists_kinds or is_kind_heading(title) else place.kind,
        sigs=(sig,) if 0 < len(sig) <= _LONGEST_SIG else place.sigs,
        urgent=place.urgent or is_urgent,
        lists_kinds=lower == "changes by kind",
        lists_dependencies=place.lists_dependencies or bool(_DEPENDENCIES.fullmatch(title)),
        holds_notes=place.holds_notes and lower not in _NO_NOTES and not lower.startswith(_NO_NOTES_OPENINGS),
    )
