"""Recognises titles that describe work which users do not see."""

import re

from bot.change.diff.paths import Role
from bot.change.title import Title
from bot.text.english.words import word_set

REFACTORING = "refactoring"
NAMES = {
    Role.TESTS: word_set("test tests testing e2e flake flaky"),
    Role.DOCS: word_set("doc docs documentation website"),
    Role.TOOLING: word_set("ci lint style"),
    REFACTORING: word_set("refactor refactoring cleanup"),
}
# Each is matched in verbose mode, in any letter case.
_SAID = {
    Role.TESTS: r"""
        ^de-?flake | _test\.\w+$
        # Tests are the object of the first verb, and not of a preposition as in "Add a command to run tests".
        | ^\S+\ (?:(?!(?:to|for|in|on|when|with|and|of|from|by|during|that)\b)\S+\ ){0,4}?
          (?: (?:tests|test\ ?cases?|flakes?|flakiness|benchmarks)\b
            | (?:unit|e2e|integration|flaky|failing)\ test\b | test$ )
    """,
    Role.DOCS: r"""
        ^document\ (?:the|how|that|why)\b
        | \b(?:typos?|spelling|grammar|godocs?|docstrings?|readme|copyrights?)\b
        | ^(?:update|fix|add|improve|clarify|correct)\w*\ (?:the\ |some\ |code\ |api\ )?(?:docs?|documentation)\b
        # Comments in the code, and not a feature such as "Fix comment sorting".
        | ^add\w*\ (?:a\ )?comments?\ about\b
        | ^(?:update|fix|improve|clarify|correct)\w*\ (?:the\ |some\ |code\ |a\ )?comments?
          (?:\ (?:for|in|on|of|about)\b|$)
    """,
    Role.TOOLING: r"""
        \b(?:gofmt|golint|go\ vet|staticcheck|lint(?:er)?\ (?:errors?|warnings?|issues?|failures?))\b
        | \bmyself\b | (?-i:OWNERS) | \b(?:code)?owners\ files?\b  # who reviews
    """,
    REFACTORING: r"""
        ^(?:refactor\w*|reorgani[sz]e|restructure|tidy)\b | ^clean\ ?up$
        | \b(?:refactor(?:ing)?|code\ clean\ ?up|cleanups)$
        | ^rename\w*\ (?:an?\ |the\ |some\ )?variables?$
        # Code is rearranged.
        | ^(?:clean|simplify|de-?duplicate|dedup|extract|inline|unify|split|move|rename)\w*\b.*\b
          (?:(?<!exit\ )(?<!status\ )(?<!error\ )code|helpers?|boilerplate|subpackage)\b
        # To remove code can be to remove a feature, unless nothing used it.
        | ^(?:clean|simplify|de-?duplicate|dedup|extract|inline|unify|split|move|rename|remove|delete|drop)\w*\b.*\b
          (?:unused|duplicated?|redundant|dead|unreachable|private|local)\ (?:\w+\ )?
          (?:code|helpers?|functions?|funcs?|variables?|imports?)\b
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
    """The key of `NAMES` for the work, or None. A commit type is the author's verdict, which only a flag overrules."""
    tags = {*title.types, *map(str.lower, title.components)}
    for work, names in NAMES.items():
        is_typed = names & set(title.types) - {"cleanup"}
        is_said = names & tags or re.search(_SAID[work], title.text, re.IGNORECASE | re.VERBOSE)
        if (is_typed and "--" not in title.text) or (is_said and not _USERS_NOTICE.search(title.text)):
            return work
    return None
