"""What changed for users, from what the code declared before and declares after."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cached_property, lru_cache

from bot.change.diff.declarations import Declared, Sort
from bot.change.diff.hunks import LONGEST_LINE, Line, changed_lines, hunks
from bot.change.diff.paths import Role, has_public_types, may_be_tool, role_of
from bot.model.pull import ChangedFile, Pull
from bot.model.values import value_class
from bot.settings.config import DraftingSettings, matches_any
from bot.text.patterns import regex

READ_CHARACTERS = 1_000_000

Side = dict[tuple[Sort, str], list[Declared]]

_STRING = regex(r"""["'`](?:--)?([\w.:-]++)""")
_NAME = regex(r"\w++")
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
        self._shipped_paths = settings.shipped_paths
        unread = set()
        room = READ_CHARACTERS
        for file in sorted(files, key=lambda it: not self._is_source(it.filename)):
            if file.patch and len(file.patch) > room:
                unread.add(file.filename)
            elif file.patch and self.roles[file.filename] is not Role.LOCKED:
                self.patches[file.filename] = file.patch
                room -= len(file.patch)
        self.is_whole = not ({"files", "patches", "diff"} & set(cut_short) or any(map(self._is_source, unread)))

    def _is_source(self, path: str) -> bool:
        return self.roles[path] in (Role.SHIPPED, Role.MANIFEST)

    def _is_public(self, path: str, thing: Declared) -> bool:
        if matches_any(path, self._shipped_paths):
            return True
        return not may_be_tool(path) and (thing.sort is not Sort.FIELD or has_public_types(path))

    @cached_property
    def facts(self) -> list[Fact]:
        """What the diff changes for users, the weightiest first."""
        before: Side = defaultdict(list)
        after: Side = defaultdict(list)
        for path in filter(self._is_source, self.patches):
            for hunk in hunks(self.patches[path]):
                for side, lines in ((before, hunk.before), (after, hunk.after)):
                    for thing in _declared(path, _code(hunk.heading, lines)):
                        side[thing.sort, thing.name].append(replace(thing, is_public=self._is_public(path, thing)))
        compared = (_compared(before.get(key, []), after.get(key, [])) for key in before | after)
        facts = list(filter(None, compared))
        ranked = sorted(_with_renames(self._without_moves(facts)), key=lambda it: list(Sort).index(it.thing.sort))
        return sorted(ranked, key=lambda it: list(Difference).index(it.change))

    @property
    def visible_facts(self) -> list[Fact]:
        """The facts that users are sure to notice."""
        return [fact for fact in self.facts if fact.thing.is_public and fact.change is not Difference.VERSION]

    def _without_moves(self, facts: list[Fact]) -> Iterator[Fact]:
        """Drops additions and removals whose name is on the other side of the diff, or may be in its unread part."""
        sides = {Difference.REMOVED: self._names("+"), Difference.ADDED: self._names("-")} if facts else {}
        for fact in facts:
            name = fact.thing.name.removeprefix("--")
            if fact.change not in sides or (self.is_whole and name not in sides[fact.change][fact.thing.sort]):
                yield fact

    def _names(self, sign: str) -> dict[Sort, set[str]]:
        code = "\n".join(changed_lines(self.patches[path], sign) for path in filter(self._is_source, self.patches))
        gates = {name for line in code.split("\n") if line.rstrip().endswith("{") for name in _NAME.findall(line)[:1]}
        strings = set(_STRING.findall(code))
        return {Sort.GATE: gates, Sort.FLAG: strings, Sort.METRIC: strings, Sort.FIELD: set()}


def read_diff(pull: Pull, settings: DraftingSettings) -> Diff:
    return _last_diff(pull.files, pull.cut_short, settings)


# The rules and the draft of one review share a reading.
_last_diff = lru_cache(maxsize=1)(Diff)


def _code(heading: str, lines: list[Line]) -> str:
    """One side of a hunk as source text: the enclosing line, then all but comments and overlong lines."""
    kept = [line.text for line in lines if len(line.text) < LONGEST_LINE and not _COMMENT.match(line.text)]
    return "\n".join([heading[:LONGEST_LINE], *kept, ""])


def _declared(path: str, code: str) -> Iterator[Declared]:
    from bot.change.diff import languages, versions  # A check of one file has no patches.

    yield from languages.declared(path, code)
    yield from versions.declared(path, code)


def _compared(before: list[Declared], after: list[Declared]) -> Fact | None:
    deprecation = next((it for it in after if it.stage == "deprecated"), None)
    if deprecation and all(it.stage != "deprecated" for it in before):
        return Fact(Difference.DEPRECATED, deprecation)
    if not (before and after):
        things = [it for it in before or after if it.stage != "deprecated" or it.sort is not Sort.FLAG]
        if not things or things[0].sort in (Sort.CONSTANT, Sort.DEPENDENCY):
            return None
        return Fact(Difference.ADDED if after else Difference.REMOVED, things[0])
    gone, come = set(before) - set(after), set(after) - set(before)
    # Several things of one name, as in two commands, cannot be paired unless they changed alike.
    if len({(it.value, it.stage) for it in gone}) != 1 or len({(it.value, it.stage) for it in come}) != 1:
        return None
    old, new = next(it for it in before if it in gone), next(it for it in after if it in come)
    if old.stage in _STAGES and new.stage in _STAGES[_STAGES.index(old.stage) + 1 :]:
        return Fact(Difference.PROMOTED, new, old.value)
    if old.value and new.value and old.value != new.value and old.owner == new.owner:
        return Fact(Difference.VERSION if new.sort is Sort.DEPENDENCY else Difference.DEFAULT, new, old.value)
    return None


def _with_renames(found: Iterable[Fact]) -> list[Fact]:
    """Joins a removal and an addition with the same help text into a renaming."""
    facts = list(found)
    alike: dict[tuple[Sort, str], list[Fact]] = defaultdict(list)
    for fact in facts:
        if fact.thing.purpose:
            alike[fact.thing.sort, fact.thing.purpose].append(fact)
    pairs = [{it.change: it for it in group} for group in alike.values() if len(group) == 2]
    renamed = {
        it[Difference.ADDED]: it[Difference.REMOVED]
        for it in pairs
        if set(it) == {Difference.ADDED, Difference.REMOVED}
    }
    replaced = set(renamed.values())
    return [
        replace(fact, change=Difference.RENAMED, old=renamed[fact].thing.name) if fact in renamed else fact
        for fact in facts
        if fact not in replaced
    ]
