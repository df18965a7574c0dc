"""Proposing `exempt.paths`: the paths whose changes have never had a note."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.change.diff.paths import role_of
from bot.model.past import PastChange
from bot.settings.config import DraftingSettings, matches_any

_FEWEST_NOTED = 15
_FEWEST_CHANGES = 5
_MOST_PATTERNS = 12
_TEST_ENDINGS = ("_test", ".test", ".spec")


@dataclass(frozen=True, slots=True)
class ExemptPaths:
    patterns: list[str]
    reason: str


def propose_exempt_paths(changes: Sequence[PastChange], settings: DraftingSettings) -> ExemptPaths | None:
    """Choose patterns, each of which lets several more past changes pass, and none that had a note.

    Code that users get is never proposed, however long it has gone without one.
    """
    changes = [change for change in changes if change.paths]
    if sum(bool(change.note) for change in changes) < _FEWEST_NOTED:
        return None
    paths = {path for change in changes for path in change.paths}
    shipped = [path for path in paths if role_of(path, settings).reaches_users]
    covered: dict[str, set[str]] = defaultdict(set)
    for path in paths.difference(shipped):
        for pattern in _patterns_for(path):
            covered[pattern].add(path)
    chosen: list[str] = []
    exempt: set[str] = set()
    passed = 0
    # The widest first, so that a folder is tried before the folders in it.
    for pattern in sorted(covered, key=lambda it: (-len(covered[it]), len(it), it)):
        wider = exempt | covered[pattern]
        passing = [change for change in changes if wider.issuperset(change.paths)]
        if len(passing) < passed + _FEWEST_CHANGES or any(change.note for change in passing):
            continue
        if len(chosen) < _MOST_PATTERNS and not any(matches_any(path, [pattern]) for path in shipped):
            chosen, exempt, passed = [*chosen, pattern], wider, len(passing)
    reason = f"{passed} of the latest {len(changes)} changes touched only these, and none of them had a note"
    return ExemptPaths(sorted(chosen), reason) if chosen else None


def _patterns_for(path: str) -> Iterator[str]:
    *folders, name = path.split("/")
    if not folders:
        yield name
    for depth in range(1, min(len(folders), 3) + 1):
        yield "/".join(folders[:depth]) + "/*"
    stem, _, suffix = name.rpartition(".")
    yield from (f"*{ending}.{suffix}" for ending in _TEST_ENDINGS if stem.endswith(ending))
