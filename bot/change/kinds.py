"""What kind of change a pull request is, and what a dialect calls that kind."""

import re
from enum import Enum, auto

from bot.change.title import Title
from bot.model.pull import Pull
from bot.settings.dialect import Dialect
from bot.text.english.verbs import find_verb
from bot.text.markdown import without_html_comments


class Kind(Enum):
    BREAKING = auto()
    SECURITY = auto()
    DEPRECATION = auto()
    FIX = auto()
    PERFORMANCE = auto()
    DEPENDENCY = auto()
    FEATURE = auto()
    OTHER = auto()


# The words for each kind in types and labels. A dialect gets the first that it has.
_NAMES = {
    Kind.BREAKING: ("breaking-change", "breaking", "change", "removed"),
    Kind.SECURITY: ("security",),
    Kind.DEPRECATION: ("deprecation", "deprecated"),
    Kind.FIX: ("bugfix", "bug", "fix", "fixed", "fixes", "hotfix", "regression"),
    Kind.PERFORMANCE: ("perf", "performance"),
    Kind.DEPENDENCY: ("dependency", "dependencies", "deps"),
    Kind.FEATURE: ("feature", "feat", "added", "enhancement"),
    Kind.OTHER: ("improvement", "other", "changed"),
}
_NEXT_BEST = {
    Kind.SECURITY: _NAMES[Kind.FIX],
    Kind.DEPRECATION: ("change", "noteworthy"),
    Kind.PERFORMANCE: ("enhancement", *_NAMES[Kind.OTHER]),
    Kind.DEPENDENCY: _NAMES[Kind.OTHER],
    Kind.OTHER: ("enhancement",),
}
_VERBS = {
    Kind.DEPRECATION: ("deprecate",),
    Kind.FIX: ("fix", "correct", "resolve", "prevent", "avoid"),
    Kind.PERFORMANCE: ("optimize", "speed"),
    Kind.DEPENDENCY: ("bump",),
    Kind.FEATURE: ("add", "introduce", "implement", "support", "promote", "graduate", "expose"),
}
_ADVISORY = re.compile(r"\b(?:CVE-\d{4}-\d|GHSA-|vulnerabilit)", re.IGNORECASE)


def label_words(pull: Pull) -> list[str]:
    """Its labels, and those that Prow is asked for in the description, without `kind/` or `type:`."""
    asked = re.findall(r"^/kind +([\w-]+)", without_html_comments(pull.body), re.MULTILINE)
    labels = (re.sub(r"^(?:kind|type|t|c) ?[/:-] ?", "", label.lower()) for label in pull.labels)
    return [*labels, *map(str.lower, asked[:10])]


def stated_kind(title: Title, pull: Pull) -> Kind:
    """By the title's type or the labels alone."""
    if title.breaking:
        return Kind.BREAKING
    if _ADVISORY.search(pull.title):
        return Kind.SECURITY
    for words in (title.types, label_words(pull)):
        if kind := next((kind for kind, names in _NAMES.items() if set(names) & set(words)), None):
            return kind
    return Kind.OTHER


def kind_by_verb(sentence: str) -> Kind:
    verb = find_verb(sentence.partition(" ")[0])
    return next((kind for kind, verbs in _VERBS.items() if verb and verb.base in verbs), Kind.OTHER)


def type_for(kind: Kind, dialect: Dialect) -> str | None:
    spelt = {name.lower(): name for name in dialect.types}
    fitting = (spelt[name] for name in (*_NAMES[kind], *_NEXT_BEST.get(kind, ())) if name in spelt)
    return next(fitting, dialect.default_type or next(iter(dialect.types), None))
