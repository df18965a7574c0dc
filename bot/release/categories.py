"""Follows `.github/release.yml`, in which a project tells GitHub how to sort pull requests and which to leave out."""

from collections.abc import Callable
from dataclasses import replace

from bot.change.kinds import Kind, kind_of_section
from bot.model.errors import UserError
from bot.model.pull import Pull
from bot.model.values import value_class
from bot.release.entry import Entry, Fate, Outcome
from bot.settings.config import Config
from bot.settings.formats import REST
from bot.text.shapes import key_of
from bot.tools.yaml_file import NOTHING, Value, parse_mapping

_UNMATCHED = "Other Changes"


@value_class
class Categories:
    """The file's `changelog` key. Without a file, it says nothing of any change."""

    keys: Value = NOTHING
    path: str = ""

    @classmethod
    def find(cls, read: Callable[[str], str | None]) -> "Categories":
        for path in (".github/release.yml", ".github/release.yaml"):
            if text := read(path):
                root = parse_mapping(text)
                if not isinstance(root, Value):
                    raise UserError(f"{path}: {root.message}")
                return cls(root["changelog"], path)
        return cls()

    @property
    def titled(self) -> dict[str, Value]:
        listed = self.keys["categories"].items
        return {" ".join(each["title"].text.split()): each for each in listed if each["title"].text}

    def laid_over(self, config: Config) -> Config:
        """Make the categories the sections of a project that has no layout of its own."""
        if not self.titled or {"form", "section", "sections"} & config.changelog.model_fields_set:
            return config
        sections = {title: _names(category["labels"]) for title, category in self.titled.items()}
        if not any(REST in labels for labels in sections.values()):
            sections[_UNMATCHED] = (REST,)
        return config.with_keys("changelog", sections=sections, section="### {section}")

    def exclusion(self, pull: Pull) -> Fate | None:
        reason = _excluded(self.keys, pull)
        return Fate(Outcome.EXEMPT, f"{self.path} excludes {reason}.") if reason else None

    def filed(self, entry: Entry, pull: Pull, config: Config, *, has_labels: bool) -> Entry:
        """Leave the entry out, or put it in its category, which no guess overrules. A note in a file stays."""
        if entry.note.origin.path or not entry.text:
            return entry
        section = self._section(pull, config) if has_labels and self.titled else None
        if section and entry.fate.is_guess and entry.fate.outcome is Outcome.NONE:
            entry = replace(entry, fate=Fate(Outcome.PUBLISHED, f"{self.path} has a category for it."))
        return replace(entry, fate=self.exclusion(pull) or entry.fate, category=section or "")

    def _section(self, pull: Pull, config: Config) -> str | None:
        """Give the section of the first category that takes the change: the one of that name, or else of its kind."""
        title, kind = _UNMATCHED, Kind.OTHER
        for name, category in self.titled.items():
            labels = _names(category["labels"])
            if (REST in labels or any(map(pull.has_label, labels))) and not _excluded(category, pull):
                title, kind = name, Kind.OTHER if REST in labels else kind_of_section(name)
                break
        named = [name for name in config.changelog.sections if key_of(name) == key_of(title)]
        alike = [name for name in config.changelog.sections if kind_of_section(name) is kind is not Kind.OTHER]
        return next(iter(named or alike), None)


def _names(listed: Value) -> tuple[str, ...]:
    return tuple(filter(None, (item.text for item in listed.items or [listed])))


def _excluded(keys: Value, pull: Pull) -> str:
    if label := next(filter(pull.has_label, _names(keys["exclude"]["labels"])), None):
        return f'the label "{label}"'
    authors = {author.lower().removesuffix("[bot]") for author in _names(keys["exclude"]["authors"])}
    return "its author" if pull.author.lower().removesuffix("[bot]") in authors else ""
