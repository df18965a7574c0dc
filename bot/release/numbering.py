"""What a project's tags say: which are a package's, which release came before, and what the next one is called."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby, islice, pairwise, takewhile

from bot.changelog.document import Changelog
from bot.changelog.headings import version_in_title
from bot.release.entry import Entry
from bot.release.forms import Form
from bot.text.versions import tag_key, version_in_tag

Distance = Callable[[str], tuple[int, int]]
"""Gives, for a tag, how many commits only the tag has, and how many only the range's end has."""

MAJOR, MINOR, PATCH = range(3)
_BUMPS = ("major", "minor", "patch")
_NUMBERS = re.compile(r"(.*?)(\d{4}-\d\d-\d\d|[\d.]*\d)(.*)")
_RECENT = 10
_MOST_FARTHER = 3
# A release's own branch has a few commits that this one lacks. A later series has very many.
_APART_WEIGHT = 0.2


def package_in(tag: str) -> str:
    """Give the package that a tag names, such as `@acme/core` for `@acme/core@2.1.0`. Most tags name none."""
    version = version_in_tag(tag)
    return re.sub(r"[-/@_]?[vV]?$", "", tag.removesuffix(version)) if version else ""


def names_folder(package: str, folder: str) -> bool:
    return bool(folder) and package.rpartition("/")[2].lower() == folder.rpartition("/")[2].lower()


@dataclass(frozen=True)
class Numbering:
    """The tags of one package."""

    tags: Sequence[str] = ()
    """The highest version first."""
    package: str = ""

    @classmethod
    def among(cls, tags: Iterable[str], named: str, folder: str, listed: Sequence[str]) -> "Numbering":
        """Take the package that a tag has `named`, or else that of the folder, or of the changelog's last versions."""
        packages: dict[str, dict[object, str]] = defaultdict(dict)
        # Of `v4.2` and `v4.2.0`, the shorter moves on with each patch.
        for tag in sorted(filter(version_in_tag, tags), key=len):
            packages[package_in(tag)][tag_key(tag)] = tag

        def fit(package: str) -> tuple[int, ...]:
            shared = [tag_key(version) in packages[package] for version in listed]
            return names_folder(package, folder), sum(shared[:3]), not package, sum(shared), len(packages[package])

        package = named if named in packages or (named and folder) else max(packages, key=fit, default=named)
        if folder and package and not (named or any(fit(package)[:2])):
            package = folder.rpartition("/")[2]
        return cls(sorted(packages[package].values(), key=tag_key, reverse=True), package)

    @cached_property
    def finals(self) -> list[str]:
        """Those that are no pre-release. A suffix that is not known is taken for one, unless all have a suffix."""
        finals = [tag for tag in self.tags if tag_key(tag)[1]]
        return [tag for tag in finals if not _split(tag)[2].startswith("-")] or finals

    def has(self, name: str) -> bool:
        return tag_key(name) in map(tag_key, self.tags)

    def previous(self, name: str | None, distance: Distance) -> str | None:
        """Find the release before the one with this name, or before the next: the last of the nearest series.

        Its tag may be on a branch of its own. One that already has all of the range is no earlier release.
        """
        tags = self.finals if tag_key(name)[1] else self.tags
        earlier = (tag for tag in tags if not version_in_tag(name or "") or tag_key(tag) < tag_key(name))
        found: list[tuple[float, int, str]] = []
        for _, series in groupby(earlier, key=lambda tag: _numbers(tag)[:PATCH]):
            for tag in series:
                lacking, gained = distance(tag)
                if gained or not lacking:
                    found.append((lacking * _APART_WEIGHT + gained, -len(found), tag))
                    break
            if found and min(found) not in found[-_MOST_FARTHER:]:
                break
        return min(found)[2] if found else None

    def untagged(self, changelog: Changelog, previous: str | None) -> list[str]:
        """List the changelog's releases since `previous` that have no tag, the newest first."""
        names = (release.name or "" for release in changelog.recent)
        later = takewhile(lambda name: not previous or tag_key(name) > tag_key(previous), names)
        return [name for name in later if not self.has(name)]

    def announced(self, changelog: Changelog, previous: str | None, distance: Distance) -> tuple[str, str] | None:
        """Give the version that the project has already chosen for its next release, and say where."""
        planned = version_in_title(changelog.unreleased.heading.title) if changelog.unreleased else None
        for version in [*self.untagged(changelog, previous), *filter(None, [planned])]:
            if tag_key(version)[0] > tag_key(previous)[0] and "x" not in version and not self.has(version):
                return self.spelt(
                    final_of(version) if version == planned else version
                ), "the changelog has it, untagged"
        later = (tag for tag in self.tags if tag_key(tag) > tag_key(previous) and not self.has(final_of(tag)))
        candidate = next((tag for tag in islice(later, _MOST_FARTHER) if not distance(tag)[0]), None)
        return (final_of(candidate), f"{candidate} leads up to it") if candidate else None

    def spelt(self, version: str) -> str:
        """Give the tag for a version, with the prefix of the latest one."""
        prefix = _split(self.tags[0])[0] if self.tags else f"{self.package}-v".lstrip("-")
        return prefix + "".join(_split(version)[1:])

    def following(
        self, previous: str | None, entries: Sequence[Entry], day: date, *, is_apart: bool
    ) -> tuple[str, str]:
        """Name the release after `previous`, and say why. `is_apart` means that `previous` is on another branch."""
        if not previous:
            return self.spelt("0.1.0"), "it is the first release"
        prefix, written, suffix = _split(previous)
        earlier = [_numbers(tag) for tag in self.finals if tag_key(tag) <= tag_key(previous)]
        old, (step, reason) = _numbers(previous), self._step(earlier[:_RECENT], entries)
        if not tag_key(previous)[1]:
            return final_of(previous), f"{previous} leads up to it"
        if is_apart and step == PATCH:
            step, reason = MINOR, f"patches of {previous} are made on another branch"
        if not is_apart and self.has(_dotted(_raised(old, MINOR))):
            step, reason = PATCH, "this branch is that of an older series"
        elif dated := _dated(written, earlier, day, step):
            return prefix + dated, "the project's versions are dates"
        shortest = max(step + 1, min(len(_split(tag)[1].split(".")) for tag in [previous, *self.finals[:_RECENT]]))
        if written.isdecimal():
            step, shortest, reason = MAJOR, 1, "the project counts its releases"
        new = _raised(old, step)
        while self.has(_dotted(new)):
            new = _raised(new, step)
        return prefix + _dotted(new[:shortest]) + suffix * suffix[1:].isalpha(), reason

    def _step(self, earlier: Sequence[list[int]], entries: Sequence[Entry]) -> tuple[int, str]:
        """Choose which number rises, by the weightiest entry and by which rose in the last releases."""
        step, entry = min(((self._asked(entry), entry) for entry in entries), key=lambda x: x[0], default=(PATCH, None))
        name = entry and (f"#{entry.number}" if entry.number else f'"{entry.text[:60]}"')
        reason = (f"{name} is a breaking change", f"{name} is more than a fix", "nothing is new or breaking")[step]
        patches = sum(new[:PATCH] == old[:PATCH] for new, old in pairwise(earlier))
        is_early = earlier and not earlier[0][MAJOR]
        if step == MAJOR and is_early:
            return MINOR, f"{reason}, and the project is at 0.x"
        if len(earlier) > _RECENT // 2 and step == PATCH and patches <= 1:
            return MINOR, "the project hardly ever makes a patch release"
        if len(earlier) > _RECENT // 2 and step == MINOR and is_early and patches >= len(earlier) - 3:
            return PATCH, "nothing is breaking, and at 0.x the project puts features into patch releases"
        return step, reason

    def _asked(self, entry: Entry) -> int:
        """Give the number that an entry raises: as its note says for this package, or else by its kind."""
        bumps = {part.name: _BUMPS.index(part.bump) for part in entry.note.components if part.bump in _BUMPS}
        if bumps:
            return bumps.get(self.package, min(bumps.values()))
        if entry.action_required:
            return MAJOR
        return MINOR if Form.sections.heading(entry) in ("Added", "Deprecated", "Removed") else PATCH


def final_of(tag: str) -> str:
    return "".join(_split(tag)[:2])


def _split(tag: str) -> tuple[str, str, str]:
    """Divide a tag into what stands before its numbers, those, and what follows them."""
    version = version_in_tag(tag) or tag
    found = _NUMBERS.fullmatch(version)
    return (tag.removesuffix(version) + found[1], found[2], found[3]) if found else (tag, "", "")


def _numbers(tag: str) -> list[int]:
    numbers = list(tag_key(tag)[0])
    return numbers + [0] * (3 - len(numbers))


def _raised(numbers: Sequence[int], step: int) -> list[int]:
    return [*numbers[:step], numbers[step] + 1, *[0] * (len(numbers) - step - 1)]


def _dotted(numbers: Iterable[int]) -> str:
    return ".".join(map(str, numbers))


def _dated(last: str, earlier: Sequence[list[int]], day: date, step: int) -> str | None:
    """Give the version for a day, if versions open with the year and a patch of the last one will not do."""
    first, *rest = re.split("[.-]", last)
    years = {numbers[MAJOR] for numbers in earlier}
    year = day.year if len(first) > 2 else day.year % 100
    if len(first) == len("YYYYMMDD"):
        return max(f"{day:%Y%m%d}", str(int(last) + 1))
    # A project that has counted its way up to 25 is not at the year 2025.
    if not (rest and year - 3 <= int(first) <= year and len(years) < int(first) / 2):
        return None
    recent = [numbers for numbers in earlier[: 3 * _RECENT] if numbers[MAJOR] > year - _RECENT]
    seconds = [numbers[MINOR] for numbers in recent]
    has_gaps = any(new[MINOR] > (old[MINOR] + 1 if new[MAJOR] == old[MAJOR] else 1) for new, old in pairwise(recent))
    width = 2 if "-" in last or any(part[0] == "0" and part != "0" for part in rest) else 1
    if rest[1:] and all(numbers[PATCH] for numbers in recent):
        today = ("-" if "-" in last else ".").join([str(year), f"{day.month:0{width}}", f"{day.day:0{width}}"])
        return today if tag_key(today) > tag_key(last) else f"{today}.{sum(map(int, rest[2:])) + 1}"
    is_monthly = has_gaps or width > 1 or min(seconds) > 1
    second = day.month if is_monthly else min(seconds)
    is_due = year > int(first) or (is_monthly and second > int(rest[0]))
    if is_due and (step < PATCH or year > int(first)):
        return f"{year}.{second:0{width}}" + ".0" * all(len(numbers) > 2 for numbers in [last.split(".")])
    if is_monthly or step == PATCH:
        return f"{first}.{rest[0]}.{sum(map(int, rest[1:2])) + 1}"
    return f"{first}.{int(rest[0]) + 1}" + ".0" * len(rest[1:])
