"""Tells what kind of change a pull request makes, from its commit type, labels and words."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache

from bot.change.title import Title
from bot.model.pull import Pull
from bot.settings.config import Config
from bot.text.english.verbs import Deed, deed_of
from bot.text.markdown import without_html_comments
from bot.text.patterns import regex


class Kind(Enum):
    """The weightiest first."""

    BREAKING = auto()
    SECURITY = auto()
    DEPRECATION = auto()
    REMOVAL = auto()
    FIX = auto()
    PERFORMANCE = auto()
    DEPENDENCY = auto()
    FEATURE = auto()
    IMPROVEMENT = auto()
    DOCS = auto()
    UPKEEP = auto()
    CHANGE = auto()
    OTHER = auto()
    """Nothing tells the kind."""


# The words for each kind in types, labels and headings, without their spaces and hyphens.
_NAMES = {
    Kind.BREAKING: "breakingchange breaking",
    Kind.SECURITY: "security",
    Kind.DEPRECATION: "deprecation deprecated deprecate",
    Kind.REMOVAL: "removal removed remove",
    Kind.FIX: "bugfix bug fix fixed hotfix regression",
    Kind.PERFORMANCE: "perf performance",
    Kind.DEPENDENCY: "dependency dependencies deps",
    Kind.FEATURE: "feature feat added add addition newresource newdatasource",
    Kind.IMPROVEMENT: "enhancement improvement improved",
    Kind.DOCS: "documentation documented doc",
    Kind.UPKEEP: "other misc miscellaneous maintenance internal cleanup chore refactor test ci build trivial contrib "
    "flake",
    Kind.CHANGE: "change changed",
}
_BY_NAME = {name + end: kind for kind, names in _NAMES.items() for name in names.split() for end in ("", "s", "es")}
_BY_DEED: dict[Deed | None, Kind] = {
    Deed.DEPRECATE: Kind.DEPRECATION,
    Deed.REMOVE: Kind.REMOVAL,
    Deed.FIX: Kind.FIX,
    Deed.PREVENT: Kind.FIX,
    Deed.SPEED_UP: Kind.PERFORMANCE,
    Deed.BUMP: Kind.DEPENDENCY,
    Deed.ADD: Kind.FEATURE,
    Deed.PROVIDE: Kind.FEATURE,
    Deed.PROMOTE: Kind.FEATURE,
    Deed.DOCUMENT: Kind.DOCS,
}
DOCS_WORDS = regex("doc|readme|guide|example|typo|link|comment|page|tutorial|clarif|explain|mention", re.I)
_HEADING = regex(
    rf"""
    (?: (?: new | notable | other | major | minor | patch | api | breaking | bug | performance | security ) [ ]? )*
    (?! dependencies )                                          # A list of modules, which has kinds of its own.
    (?: {"|".join(" ".join(_NAMES.values()).split())}
      | breaking-change | design | revert | uncategorized | failing[ ]test | known[ ]issues
      | (?:issues|bugs)[ ]fixed | fixed[ ](?:issues|bugs)
    ) (?: e?s )?
    (?: [ ] (?: or | and | & ) [ ] [\w ]+ | [ ] \(.*\) )?       # "Bug or Regression", "Other (Cleanup)"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ADVISORY = regex(r"\b(?:CVE-\d{4}-\d|CVEs\b|GHSA-|RUSTSEC-|vulnerabilit)", re.IGNORECASE)
_BREAKING_COMMIT = regex(r"\A\w+(?:\([^()\n]*\))?!: |^BREAKING[ -]CHANGE:", re.MULTILINE)
_LABEL_SEPARATOR = regex(r" ?[/:] ?")
# These may start a label that names no kind, as in `T-compiler`, so they count only in `label_words`.
_SHORT_PREFIXES = ("kind-", "type-", "t-", "c-", "t/", "c/")
_MOST_ASKED = 10


def labelled(labels: Iterable[str], prefixes: Sequence[str]) -> tuple[str, ...]:
    """Return what follows the prefix in each label that has one of them. `kind/` also fits `Kind: bug`."""
    names = []
    for label in labels:
        for prefix in prefixes:
            start = _LABEL_SEPARATOR.sub("/", prefix).lower()
            separators = start.count("/")
            plain = _LABEL_SEPARATOR.sub("/", label, count=separators) if separators else label
            if plain.lower().startswith(start):
                names.append(plain[len(start) :].strip())
    return tuple(dict.fromkeys(filter(None, names)))


def label_words(pull: Pull, config: Config) -> list[str]:
    """List all that may name the kind, in lower case: labels with and without prefix, and Prow's `/kind` lines."""
    prefixes = (*config.changelog.kind_labels, *_SHORT_PREFIXES)
    return [word.lower() for word in (*pull.labels, *labelled(pull.labels, prefixes), *_asked_of_prow(pull.body))]


# Cached because the changelog asks for each of a pull request's notes.
@lru_cache(maxsize=1)
def _asked_of_prow(body: str) -> list[str]:
    return re.findall(r"^/kind +([\w-]+)", without_html_comments(body), re.MULTILINE)[:_MOST_ASKED]


def kind_named(words: Iterable[str]) -> Kind:
    """Give the weightiest kind that one of the words, in lower case, is a name of."""
    kinds = (_BY_NAME.get(re.sub("[ _-]", "", word), Kind.OTHER) for word in words)
    return min(kinds, key=lambda kind: kind.value, default=Kind.OTHER)


def kind_of_section(name: str) -> Kind:
    """Give the kind that a section or a type of note is named after. Of "Bug fixes", either word may tell."""
    words = re.findall("[a-z]+", re.sub("non.?breaking", "", name.lower()))
    # In "Documentation improvements", what is improved tells the kind.
    kind = kind_named([name.lower(), *words])
    improved = kind_named(word for word in words if kind_named([word]) is not Kind.IMPROVEMENT)
    return improved if kind is Kind.IMPROVEMENT and improved in (Kind.DOCS, Kind.UPKEEP) else kind


def is_kind_heading(title: str) -> bool:
    """Tell whether a changelog's heading names a kind of change, as "Notable bug fixes" does."""
    return bool(_HEADING.fullmatch(title))


def stated_kind(title: Title, pull: Pull, config: Config) -> Kind:
    """Give the kind that the title's commit type states, or else the labels. Any of them can mark it as breaking."""
    by_title, by_labels = kind_named(title.types), kind_named(label_words(pull, config))
    if title.breaking or any(map(_BREAKING_COMMIT.search, pull.commits)):
        return Kind.BREAKING
    if by_labels in (Kind.BREAKING, Kind.SECURITY, Kind.DEPRECATION):
        return by_labels
    if _ADVISORY.search(pull.title):
        return Kind.SECURITY
    return by_labels if by_title is Kind.OTHER else by_title


def kind_by_verb(sentence: str) -> Kind:
    """Give the kind that the first word tells, if it is a verb in any form."""
    return _BY_DEED.get(deed_of(sentence.partition(" ")[0]), Kind.OTHER)


_RELEASING = regex(
    r"""
    # "Prepare widgets 2.1.0-rc.0", "Bump the version to 2.1", or a version alone.
    ^(?: (?:prepare|cut|release|publish) (?:\ (?:for|the|release|version))* (?:\ [\w@/-]+)? [ @]
       | (?:bump|back)\ (?:the\ )?(?:version\ )?to\  )?
     v?\d+\.\d+[\w.+-]* (?:\ release)? $
    # What release tools write.
    | ^(?: release (?:\ (?:main|master|publish))? | version\ packages | bump\ versions? ) (?:\ \(\w+\))? $
    | ^(?:prepare|cut|post)[ -] (?:for\ )? (?:the\ |an?\ )? (?:next\ |new\ )? (?:release|development)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def prepares_release(title: Title) -> bool:
    """Tell whether the title is that of a release commit, as `chore(release): 1.2.0` and `Prepare 1.2.0` are."""
    text = f"release {title.text}" if "release" in map(str.lower, title.components) else title.text
    # In "Python: 3.13", the version is not the project's.
    is_own = not title.components or text[:2].isalpha()
    is_upkeep = set(title.types) <= {"chore", "ci", "build", "bump"}
    return is_own and is_upkeep and bool(_RELEASING.search(text))
