"""What changed for users, from what the code declared before and declares after."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import chain

from bot.change.diff.declarations import Declared, Sort
from bot.change.diff.hunks import LONGEST_LINE, Line, changed_lines, hunks
from bot.change.diff.paths import Role, is_public, role_of
from bot.model.pull import ChangedFile, Pull
from bot.model.values import value_class
from bot.settings.config import DraftingSettings
from bot.text.patterns import regex

READ_CHARACTERS = 1_000_000

Side = dict[tuple[Sort, str], list[Declared]]

# A string, or the first word of a line that opens a block, as a gate's does.
_NAME = regex(r"""["'`](?:--)?([\w.:-]++)|^[^\w\n]*+(\w++)(?=.*\{\s*$)""", re.MULTILINE)
# In Go, a comment that opens with `// +` is a declaration.
_COMMENT = regex(r"\s*+(?://(?! ?\+)|#|/\*|\*[ /])")
_STAGES = ["alpha", "beta", "stable"]


class Difference(StrEnum):
    """What became of a declared thing, in the order in which it matters to a note."""

    REMOVED = "removes"
    RENAMED = "renames"
    DEPRECATED = "deprecates"
    PROMOTED = "promotes"
    DEFAULT = "changes the default of"
    ADDED = "adds"
    VERSION = "updates"


_OTHER_SIDE = {Difference.REMOVED: "+", Difference.ADDED: "-"}


@value_class
class Fact:
    change: Difference
    thing: Declared
    """As it is after the change, or as it was if it is removed."""
    old: str | None = None
    """The earlier default, version or name."""

    def __str__(self) -> str:
        return f"{self.change} the `{self.thing.name}` {self.thing.sort}"

    @property
    def breaks(self) -> bool:
        return self.thing.is_public and self.change in (Difference.REMOVED, Difference.RENAMED)


class Diff:
    """A pull request's files, read within a fixed budget."""

    def __init__(self, files: tuple[ChangedFile, ...], cut_short: tuple[str, ...], settings: DraftingSettings) -> None:
        self.roles = {file.filename: role_of(file.filename, settings) for file in files}
        self.patches: dict[str, str] = {}
        """Those of the files that users get come first."""
        self._settings = settings
        self.is_whole = {"files", "patches", "diff"}.isdisjoint(cut_short)
        room = READ_CHARACTERS
        for file in sorted(files, key=lambda file: not self._is_source(file.filename)):
            if file.patch and len(file.patch) > room:
                self.is_whole &= not self._is_source(file.filename)
            elif file.patch and self.roles[file.filename] is not Role.LOCKED:
                self.patches[file.filename] = file.patch
                room -= len(file.patch)

    def _is_source(self, path: str) -> bool:
        return self.roles[path] in (Role.SHIPPED, Role.MANIFEST)

    @cached_property
    def facts(self) -> list[Fact]:
        """What the diff changes for users, the weightiest first."""
        before: Side = defaultdict(list)
        after: Side = defaultdict(list)
        for path in filter(self._is_source, self.patches):
            for hunk in hunks(self.patches[path]):
                for side, lines in ((before, hunk.before), (after, hunk.after)):
                    for thing in _declared(path, _code(hunk.heading, lines)):
                        is_seen = is_public(path, thing.sort is Sort.FIELD, self._settings)
                        side[thing.sort, thing.name].append(replace(thing, is_public=is_seen))
        compared = [fact for key in before | after if (fact := _compared(before[key], after[key]))]
        facts = _with_renames(fact for fact in compared if not self._may_have_moved(fact))
        return sorted(facts, key=lambda fact: (list(Difference).index(fact.change), list(Sort).index(fact.thing.sort)))

    @property
    def visible_facts(self) -> list[Fact]:
        """The facts that users are sure to notice."""
        return [fact for fact in self.facts if fact.thing.is_public and fact.change is not Difference.VERSION]

    def _may_have_moved(self, fact: Fact) -> bool:
        """Tell whether what is added or removed is named on the diff's other side, or may be in its unread part."""
        if fact.change not in _OTHER_SIDE:
            return False
        is_named = fact.thing.name.removeprefix("--") in self._names[fact.change]
        return not self.is_whole or (is_named and fact.thing.sort is not Sort.FIELD)

    @cached_property
    def _names(self) -> dict[Difference, set[str]]:
        """For an addition and for a removal, the names on the other side of the diff."""
        patch = "\n".join(self.patches[path] for path in self.patches if self._is_source(path))
        return {change: set(chain(*_NAME.findall(changed_lines(patch, sign)))) for change, sign in _OTHER_SIDE.items()}


def read_diff(pull: Pull, settings: DraftingSettings) -> Diff:
    return _last_diff(pull.files, pull.cut_short, settings)


# The rules and the draft of one review share a reading.
_last_diff = lru_cache(maxsize=1)(Diff)


def _code(heading: str, lines: list[Line]) -> str:
    """Write one side of a hunk as source text: the enclosing line, then all but comments and overlong lines."""
    kept = [line.text for line in lines if len(line.text) < LONGEST_LINE and not _COMMENT.match(line.text)]
    return "\n".join([heading[:LONGEST_LINE], *kept, ""])


def _declared(path: str, code: str) -> Iterator[Declared]:
    from bot.change.diff import languages, versions  # A check of one file has no patches.

    yield from languages.declared(path, code)
    yield from versions.declared(path, code)


def _compared(before: list[Declared], after: list[Declared]) -> Fact | None:
    """Tell what has become of the things of one name."""
    deprecation = next((thing for thing in after if thing.stage == "deprecated"), None)
    if deprecation and all(thing.stage != "deprecated" for thing in before):
        return Fact(Difference.DEPRECATED, deprecation)
    if not (before and after):
        things = [thing for thing in before or after if thing.stage != "deprecated" or thing.sort is not Sort.FLAG]
        is_news = things and things[0].sort not in (Sort.CONSTANT, Sort.DEPENDENCY)
        return Fact(Difference.ADDED if after else Difference.REMOVED, things[0]) if is_news else None
    gone, come = _only_in(before, after), _only_in(after, before)
    # Several things of one name, as in two commands, cannot be paired unless they changed alike.
    if len(gone) != 1 or len(come) != 1:
        return None
    old, new = gone[0], come[0]
    if old.stage in _STAGES and new.stage in _STAGES[_STAGES.index(old.stage) + 1 :]:
        return Fact(Difference.PROMOTED, new, old.value)
    if old.value and new.value and old.value != new.value and old.owner == new.owner:
        return Fact(Difference.VERSION if new.sort is Sort.DEPENDENCY else Difference.DEFAULT, new, old.value)
    return None


def _only_in(things: list[Declared], others: list[Declared]) -> list[Declared]:
    """Return the things that the others lack, one for each value and stage."""
    known = set(others)
    return list({(thing.value, thing.stage): thing for thing in reversed(things) if thing not in known}.values())


def _with_renames(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Join a removal and an addition with the same help text into a renaming."""
    by_purpose = defaultdict(list)
    for fact in facts:
        by_purpose[fact.thing.sort, fact.thing.purpose or fact].append(fact)
    for alike in by_purpose.values():
        if [fact.change for fact in alike] == [Difference.REMOVED, Difference.ADDED]:
            yield Fact(Difference.RENAMED, alike[1].thing, alike[0].thing.name)
        else:
            yield from alike
