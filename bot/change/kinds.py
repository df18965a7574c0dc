"""Tells what kind of change a pull request makes, from its commit type, labels and words."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import chain

from bot.change.diff.paths import Role
from bot.change.title import Title
from bot.model.pull import Pull
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.text.english.verbs import Deed, deed_of, verbs_for
from bot.text.english.words import word_set
from bot.text.markdown import without_html_comments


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
    OTHER = auto()


# The words for each kind in types, labels and headings. A dialect gets the first that it has.
NAMES = {
    Kind.BREAKING: ("breaking-change", "breaking", "change"),
    Kind.SECURITY: ("security",),
    Kind.DEPRECATION: ("deprecation", "deprecated", "deprecate"),
    Kind.REMOVAL: ("removal", "removed", "remove"),
    Kind.FIX: ("bugfix", "bug", "fix", "fixed", "fixes", "hotfix", "regression"),
    Kind.PERFORMANCE: ("perf", "performance"),
    Kind.DEPENDENCY: ("dependency", "dependencies", "deps"),
    Kind.FEATURE: ("feature", "feat", "added", "enhancement", "add", "new-resource", "new-datasource"),
    Kind.OTHER: ("improvement", "other", "changed"),
}
_NEXT_BEST = {
    Kind.BREAKING: NAMES[Kind.REMOVAL],
    Kind.SECURITY: NAMES[Kind.FIX],
    Kind.DEPRECATION: ("change", "noteworthy"),
    Kind.REMOVAL: (*NAMES[Kind.OTHER], "enhancement"),
    Kind.PERFORMANCE: ("enhancement", *NAMES[Kind.OTHER]),
    Kind.DEPENDENCY: NAMES[Kind.OTHER],
    Kind.OTHER: ("enhancement",),
}
# The tools' own names for types, and words in headings, as `NAMES` spells them.
_SPELLINGS = {"bug_fix": "bugfix", "misc": "other", "small": "other", "changes": "changed"}
_BY_DEED = {
    Deed.DEPRECATE: Kind.DEPRECATION,
    Deed.REMOVE: Kind.REMOVAL,
    Deed.FIX: Kind.FIX,
    Deed.PREVENT: Kind.FIX,
    Deed.SPEED_UP: Kind.PERFORMANCE,
    Deed.BUMP: Kind.DEPENDENCY,
    Deed.ADD: Kind.FEATURE,
    Deed.PROVIDE: Kind.FEATURE,
    Deed.PROMOTE: Kind.FEATURE,
}
# Headings that sort notes, but by none of the kinds above.
_OTHER_HEADINGS = (
    "documentation", "docs", "misc", "miscellaneous", "cleanup", "design", "revert", "uncategorized",
    "failing test", "known issues", "issues fixed", "bugs fixed", "fixed issues", "fixed bugs",
)  # fmt: skip
# What stands under "Dependencies" is a list of modules, which has kinds of its own.
_HEADING_WORDS = {*chain(*NAMES.values()), *_OTHER_HEADINGS} - {"dependencies"}
_HEADING = re.compile(
    rf"""
    (?: (?: new | notable | other | major | minor | patch | api | breaking | bug | performance | security ) [ ]? )*
    (?: {"|".join(map(re.escape, sorted(_HEADING_WORDS)))} ) (?: e?s )?
    (?: [ ] (?: or | and | & ) [ ] [\w ]+ | [ ] \(.*\) )?       # "Bug or Regression", "Other (Cleanup)"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ADVISORY = re.compile(r"\b(?:CVE-\d{4}-\d|CVEs\b|GHSA-|vulnerabilit)", re.IGNORECASE)
_LABEL_SEPARATOR = re.compile(r" ?[/:] ?")
# These may start a label that names no kind, as in `T-compiler`, so they count only in `label_words`.
_SHORT_PREFIXES = ("kind-", "type-", "t-", "c-", "t/", "c/")
_MOST_ASKED = 10


def labelled(labels: Iterable[str], prefixes: Iterable[str]) -> tuple[str, ...]:
    """What follows the prefix in each label that has one of them. `kind/` also fits `Kind: bug`."""
    starts = [_LABEL_SEPARATOR.sub("/", prefix).lower() for prefix in prefixes]
    names = []
    for label in labels:
        for start in starts:
            separators = start.count("/")
            plain = _LABEL_SEPARATOR.sub("/", label, count=separators) if separators else label
            if plain.lower().startswith(start):
                names.append(plain[len(start) :].strip())
    return tuple(dict.fromkeys(filter(None, names)))


def label_words(pull: Pull, config: Config) -> list[str]:
    """All that may name its kind, in lower case: labels with and without their prefix, and Prow's `/kind` lines."""
    prefixes = (*config.changelog.kind_labels, *_SHORT_PREFIXES)
    return [word.lower() for word in (*pull.labels, *labelled(pull.labels, prefixes), *_asked_of_prow(pull.body))]


# Cached because the changelog asks for each of a pull request's notes.
@lru_cache(maxsize=1)
def _asked_of_prow(body: str) -> list[str]:
    return re.findall(r"^/kind +([\w-]+)", without_html_comments(body), re.MULTILINE)[:_MOST_ASKED]


def kind_named(words: Iterable[str]) -> Kind:
    """The weightiest kind that one of the words, in lower case, is a name of."""
    given = set(words)
    return next((kind for kind, names in NAMES.items() if given.intersection(names)), Kind.OTHER)


def as_kind_name(word: str) -> str | None:
    """The name of a kind that a word in lower case is, or is the plural of."""
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((form for form in forms if form in chain(*NAMES.values())), None)


def is_kind_heading(title: str) -> bool:
    """Whether a changelog's heading names a kind of change, as "Notable bug fixes" does."""
    return bool(_HEADING.fullmatch(title))


def stated_kind(title: Title, pull: Pull, config: Config) -> Kind:
    """The kind that the title's commit type states, or else the labels."""
    if title.breaking:
        return Kind.BREAKING
    if _ADVISORY.search(pull.title):
        return Kind.SECURITY
    kind = kind_named(title.types)
    return kind_named(label_words(pull, config)) if kind is Kind.OTHER else kind


def kind_by_verb(sentence: str) -> Kind:
    """The kind that the first word tells, if it is a verb in any form."""
    deed = deed_of(sentence.partition(" ")[0])
    return _BY_DEED.get(deed, Kind.OTHER) if deed else Kind.OTHER


def type_for(kind: Kind, dialect: Dialect) -> str | None:
    """The dialect's type that fits the kind best."""
    spelt = {name.lower(): name for name in dialect.types}
    fitting = (spelt[name] for name in (*NAMES[kind], *_NEXT_BEST.get(kind, ())) if name in spelt)
    return next(fitting, dialect.default_type or next(iter(dialect.types), None))


def fitting_name(kind: Kind, names: Iterable[str]) -> str | None:
    """Pick the type or heading that fits a kind of change best. Of "Bug fixes", either word may tell."""
    by_word: dict[str, str] = {}
    for name in names:
        words = re.findall(r"[\w-]+", name.lower()) or [name]
        words = [_SPELLINGS.get(word) or as_kind_name(word) or word for word in words]
        by_word.setdefault(next((word for word in words if kind_named([word]) is not Kind.OTHER), words[0]), name)
    chosen = type_for(kind, Dialect.model_construct(types=tuple(by_word)))
    return by_word[chosen] if chosen else None


# The sorts of work that users do not see, and their names in types and labels.
REFACTORING = "refactoring"
RELEASING = "releasing"
WORK_NAMES = {
    Role.TESTS: word_set("test tests testing e2e flake flaky"),
    Role.DOCS: word_set("doc docs documentation website"),
    Role.TOOLING: word_set("ci lint style"),
    REFACTORING: word_set("refactor refactoring cleanup"),
    RELEASING: frozenset(),
}
_REARRANGING = "clean|simplify|de-?duplicate|dedup|extract|inline|unify|split|move|rename"
_REMOVING = "|".join(sorted(verbs_for(Deed.REMOVE)))
_EDITING = "update|fix|improve|clarify|correct"
# Each is matched in verbose mode, in any letter case.
_SAID = {
    Role.TESTS: r"""
        ^de-?flake | _test\.\w+$
        | ^test\ (?!\w+\ for\b)(?!.*\b(?:now|no\ longer)\b)     # a verb, unlike in "Test mode for uploads"
        # Tests are the object of the first verb, and not of a preposition as in "Add a command to run tests".
        | ^\S+\ (?:(?!(?:to|for|in|on|when|with|and|of|from|by|during|that)\b)\S+\ ){0,4}?
          (?: (?:tests|test\ ?cases?|flakes?|flakiness|benchmarks)\b
            | (?:unit|e2e|integration|flaky|failing)\ test\b | test$ )
    """,
    Role.DOCS: rf"""
        ^document\ (?:the|how|that|why)\b
        | \b(?:typos?|spelling|grammar|godocs?|docstrings?|readme|copyrights?)\b
        | ^(?:{_EDITING}|add)\w*\ (?:the\ |some\ |code\ |api\ )?(?:docs?|documentation)\b
        # Comments in the code, and not a feature such as "Fix comment sorting".
        | ^add\w*\ (?:a\ )?comments?\ about\b
        | ^(?:{_EDITING})\w*\ (?:the\ |some\ |code\ |a\ )?comments?
          (?:\ (?:for|in|on|of|about)\b|$)
    """,
    Role.TOOLING: r"""
        \b(?:gofmt|golint|go\ vet|staticcheck|lint(?:er)?\ (?:errors?|warnings?|issues?|failures?))\b
        | \bmyself\b | \bcodeowners\b  # who reviews
    """,
    REFACTORING: rf"""
        ^(?:refactor\w*|reorgani[sz]e|restructure|tidy)\b | ^clean\ ?up$
        | \b(?:refactor(?:ing)?|code\ clean\ ?up|cleanups)$
        | ^rename\w*\ (?:an?\ |the\ |some\ )?variables?$
        # Code is rearranged.
        | ^(?:{_REARRANGING})\w*\b.*\b
          (?:(?<!exit\ )(?<!status\ )(?<!error\ )code|helpers?|boilerplate|subpackage)\b
        # To remove code can be to remove a feature, unless nothing used it.
        | ^(?:{_REARRANGING}|{_REMOVING})\w*\b.*\b
          (?:unused|duplicated?|redundant|dead|unreachable|private|local)\ (?:\w+\ )?
          (?:code|helpers?|functions?|funcs?|variables?|imports?)\b
    """,
    RELEASING: r"""
        # "Prepare widgets 2.1.0-rc.0", "Bump the version to 2.1", or a version alone.
        ^(?: (?:prepare|cut|release|publish) (?:\ (?:for|the|release|version))* (?:\ [\w@/-]+)? [ @]
           | bump\ (?:the\ )?version\ to\  )?
         v?\d+\.\d+[\w.+-]* (?:\ release)? $
        # What release tools write.
        | ^(?: release (?:\ (?:main|master|publish))? | version\ packages | bump\ versions? ) (?:\ \(\w+\))? $
        | ^(?:prepare|cut|post)[ -] (?:for\ )? (?:the\ |an?\ )? (?:next\ |new\ )? (?:release|development)\b
    """,
}
_USERS_NOTICE = re.compile(
    r"""
    (?<![\w-])--[a-z]
    | \b(?: crash|panic|leak|deadlock|race|hang|regression|deprecat|breaking|securit|bugs?\b
          | (?:flags?|defaults?|feature.?gates?|error\ messages?|public|exported|metrics?\ names?|output)\b
          # The work has a purpose beyond itself, as in "Refactor the queue to fix a stall".
          | (?:and|to)\ (?:fix|add|support|allow|enable|prevent|avoid|speed|reduce)\b(?!\ .*(?:tests?|docs?|flak\w+)\b)
        )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def unseen_work(title: Title) -> str | None:
    """The key of `WORK_NAMES` for the work that a title describes, if users will not notice it.

    A commit type is the author's verdict, which only a named flag overrules.
    """
    tags = {*title.types, *map(str.lower, title.components)}
    for work, names in WORK_NAMES.items():
        is_typed = names & set(title.types) - {"cleanup"}
        is_said = names & tags or re.search(_SAID[work], title.text, re.IGNORECASE | re.VERBOSE)
        if (is_typed and "--" not in title.text) or (is_said and not _USERS_NOTICE.search(title.text)):
            return work
    return None


def prepares_release(title: Title) -> bool:
    """Whether the title is that of a release commit, as `chore(release): 1.2.0` and `Prepare 1.2.0` are."""
    text = f"release {title.text}" if "release" in map(str.lower, title.components) else title.text
    # In "Python: 3.13", the version is not the project's.
    is_own = not title.components or text[:2].isalpha()
    is_upkeep = set(title.types) <= {"chore", "ci", "build", "bump"}
    return is_own and is_upkeep and bool(re.search(_SAID[RELEASING], text, re.IGNORECASE | re.VERBOSE))
