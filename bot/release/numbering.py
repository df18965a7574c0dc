"""What a project's tags say: which are a package's, which release came before, and what the next one is called."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from itertools import groupby, islice, pairwise, takewhile

from bot.change.kinds import Kind, kind_named
from bot.changelog.document import Changelog
from bot.changelog.headings import version_in_title
from bot.model.values import value_class
from bot.release.entry import Entry
from bot.release.forms import Form, Sections
from bot.text.versions import tag_key, version_in_tag

Distance = Callable[[str], tuple[int, int]]
"""Gives, for a tag, how many commits only the tag has, and how many only the range's end has."""

MAJOR, MINOR, PATCH = range(3)
_BUMPS = ("major", "minor", "patch")
_NUMBERS = re.compile(r"(.*?)(\d{4}-\d\d-\d\d|[\d.]*\d)(.*)")
_RECENT, _MOSTLY, _FEW = 10, 7, 3
_MOST_FARTHER = 3
# With no section of their own, changes to the documentation would pass for additions.
_SECTIONS = Sections({**Form.sections.kinds, "Documentation": ()})
# A release's own branch has a few commits that this one lacks. A later series has very many.
_APART_WEIGHT = 0.2


def package_in(tag: str) -> str:
    """Give the package that a tag names, such as `@acme/core` for `@acme/core@2.1.0`. Most tags name none."""
    version = version_in_tag(tag)
    return re.sub(r"[-/@_]?[vV]?$", "", tag.removesuffix(version)) if version else ""


def names_folder(package: str, folder: str) -> bool:
    return bool(folder) and package.rpartition("/")[2].lower() == folder.rpartition("/")[2].lower()


@value_class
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

        package = named if named and (named in packages or folder) else max(packages, key=fit, default=named)
        if folder and package and not (named or any(fit(package)[:2])):
            package = folder.rpartition("/")[2]
        return cls(sorted(packages[package].values(), key=tag_key, reverse=True), package)

    @cached_property
    def finals(self) -> list[str]:
        """List the tags that are no pre-release. An unknown suffix is taken for one, unless all have a suffix."""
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
        for candidate in islice(later, _MOST_FARTHER):
            lacking, gained = distance(candidate)
            # A pre-release that is older than the previous release was given up.
            if not lacking and (not previous or gained <= distance(previous)[1]):
                return final_of(candidate), f"{candidate} leads up to it"
        return None

    def spelt(self, version: str) -> str:
        """Give the tag for a version, with the prefix of the latest one."""
        prefix = _split(self.tags[0])[0] if self.tags else f"{self.package}-v".lstrip("-")
        return prefix + "".join(_split(version)[1:])

    def following(self, previous: str | None, entries: Sequence[Entry], day: date) -> tuple[str, str]:
        """Name the release after `previous`, and say why."""
        if not previous:
            return self.spelt("0.1.0"), "it is the first release"
        if not tag_key(previous)[1]:
            return final_of(previous), f"{previous} leads up to it"
        (prefix, written, suffix), old = _split(previous), _numbers(previous)
        tags = [previous, *(tag for tag in self.finals if tag_key(tag) < tag_key(previous))]
        earlier = list(map(_numbers, tags))
        step, reason = self._step(earlier[:_RECENT], entries)
        if self.has(_dotted(_raised(old, MINOR))):
            step, reason = PATCH, "its series has been followed by another"
        elif dated := _dated(written, earlier, day, step):
            return prefix + dated, "the project's versions are dates"
        if written.isdecimal():
            return f"{prefix}{int(written) + 1}", "the project counts its releases"
        new = _raised(old, step)
        while self.has(_dotted(new)):
            new = _raised(new, step)
        # Some projects write 1.2 for 1.2.0.
        model = next((tag for tag in tags if not _numbers(tag)[PATCH]), previous)
        length = max(step, _split(model)[1].count(".")) + 1
        return prefix + _dotted(new[:length]) + (suffix if suffix[1:].isalpha() else ""), reason

    def _step(self, earlier: Sequence[list[int]], entries: Sequence[Entry]) -> tuple[int, str]:
        """Choose which number rises, by the entries and by how many of the last releases were patches."""
        is_early = not earlier[0][MAJOR]
        patches = sum(new[:PATCH] == old[:PATCH] for new, old in pairwise(earlier))
        breaking, new = ([entry for entry in entries if self._asked(entry) == step] for step in (MAJOR, MINOR))
        if breaking:
            reason = f"{_named(breaking[0])} is a breaking change"
            return (MINOR, f"{reason} and the project is at 0.x") if is_early else (MAJOR, reason)
        if not new:
            return PATCH, "nothing is new or breaking"
        is_bumped = any(part.bump for entry in new for part in entry.note.components)
        is_stated = any(kind_named([word]) is Kind.FEATURE for entry in new for word in (*entry.kinds, *entry.hints))
        # The more of its releases are patches, the more it takes for a project to make a minor one.
        is_small = (is_early and patches >= _MOSTLY) or (not is_stated and len(new) < patches - _FEW)
        if is_small and not is_bumped:
            return PATCH, "the project makes patch releases for additions like these"
        return MINOR, f"{_named(new[0])} is more than a fix"

    def _asked(self, entry: Entry) -> int:
        """Give the number that an entry raises: as its note says for this package, or else by its kind."""
        bumps = {part.name: _BUMPS.index(part.bump) for part in entry.note.components if part.bump in _BUMPS}
        if bumps:
            return bumps.get(self.package, min(bumps.values()))
        if entry.action_required:
            return MAJOR
        return MINOR if _SECTIONS.heading(entry) in ("Added", "Deprecated", "Removed") else PATCH


def _named(entry: Entry) -> str:
    return f"#{entry.number}" if entry.number else f'"{entry.text[:60]}"'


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
    if len(first) == len("YYYYMMDD"):
        return max(f"{day:%Y%m%d}", str(int(last) + 1))
    year, (old_year, old_second, old_patch, *_) = day.year % 10 ** max(len(first), 2), earlier[0]
    # A project that has counted its way up to 25 is not at the year 2025.
    has_jumped = len({numbers[MAJOR] for numbers in earlier}) < old_year / 2
    if not (rest and has_jumped and year * 0.95 <= old_year <= year):
        return None
    recent = [numbers for numbers in earlier if numbers[MAJOR] >= old_year - 2]
    width = 2 if re.search(r"-|\.0\d", last) else 1
    if all(numbers[PATCH] for numbers in recent):
        today = last[len(first)].join([str(year), f"{day.month:0{width}}", f"{day.day:0{width}}"])
        return today if tag_key(today) > tag_key(last) else f"{today}.{sum(earlier[0][3:]) + 1}"
    lowest = min(numbers[MINOR] for numbers in recent)
    has_gaps = any(new[MINOR] > (old[MINOR] + 1 if new[MAJOR] == old[MAJOR] else 1) for new, old in pairwise(recent))
    is_monthly = has_gaps or width > 1 or lowest > 1
    second = day.month if is_monthly else lowest if year > old_year else old_second + 1
    if year > old_year or (step < PATCH and second > old_second):
        return f"{year}.{second:0{width}}" + ".0" * len(rest[1:])
    return f"{first}.{rest[0]}.{old_patch + 1}"
