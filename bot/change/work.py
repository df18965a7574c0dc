"""Titles that describe work which users do not see."""

import re

from bot.change.diff.paths import Role
from bot.change.title import Title
from bot.text.english.words import word_set

REFACTORING = "refactoring"
NAMES = {
    Role.TESTS: word_set("test tests testing e2e flake flaky failing-test"),
    Role.DOCS: word_set("doc docs documentation website"),
    Role.TOOLING: word_set("ci lint style"),
    REFACTORING: word_set("refactor refactoring cleanup"),
}
_SAID = {
    Role.TESTS: r"^de-?flake|_test\.\w+$"
    r"|^\S+ (?:(?!(?:to|for|in|on|when|with|and|of|from|by|during|that)\b)\S+ ){0,4}?"
    r"(?:(?:tests|test ?cases?|flakes?|flakiness|benchmarks)\b|(?:unit|e2e|integration|flaky|failing) test\b|test$)",
    Role.DOCS: r"^document (?:the|how|that|why)\b"
    r"|\b(?:typos?|spelling|grammar|godocs?|docstrings?|readme|copyrights?)\b"
    r"|^(?:update|fix|add|improve|clarify|correct)\w* (?:the |some |code |api )?(?:docs?|documentation)\b"
    r"|^add\w* (?:a )?comments? about\b|^(?:update|fix|improve|clarify|correct)\w* (?:the |some |code |a )?comments?"
    r"(?: (?:for|in|on|of|about)\b|$)",
    Role.TOOLING: r"\b(?:gofmt|golint|go vet|staticcheck|lint(?:er)? (?:errors?|warnings?|issues?|failures?))\b"
    r"|\bmyself\b|(?-i:OWNERS)|\b(?:code)?owners files?\b",
    REFACTORING: r"^(?:refactor\w*|reorgani[sz]e|restructure|tidy)\b|\b(?:refactor(?:ing)?|code clean ?up|cleanups)$"
    r"|^(?:clean(?: ?up)?|simplify|de-?duplicate|dedupe?|extract|inline|unify|split|move|rename|remove|delete|drop)"
    r"\w*\b.*\b(?:(?<!exit )(?<!status )(?<!error )code|helpers?|boilerplate|subpackage"
    r"|(?:unused|duplicated?|redundant|dead|private|local) (?:\w+ )?(?:functions?|funcs?|variables?|imports?))\b"
    r"|^clean ?up$|^rename\w* (?:an? |the |some )?variables?$",
}
_USERS_NOTICE = re.compile(
    r"(?<![\w-])--[a-z]|\b(?:crash|panic|leak|deadlock|race|hang|regression|deprecat|breaking|securit|bugs?\b"
    r"|flags?\b|defaults?\b|feature.?gates?\b|error messages?\b|public\b|exported\b|metrics? names?\b|output\b"
    r"|(?:and|to) (?:fix|add|support|allow|enable|prevent|avoid|speed|reduce)\b(?! .*(?:tests?|docs?|flak\w+)\b))",
    re.IGNORECASE,
)


def unseen_work(title: Title) -> str | None:
    """One of the keys of `NAMES`. A type is the author's verdict, which only a named flag overrules."""
    tags = {*title.types, *map(str.lower, title.components)}
    for work, names in NAMES.items():
        is_typed = names & set(title.types) - {"cleanup"}
        is_said = names & tags or re.search(_SAID[work], title.text, re.IGNORECASE)
        if (is_typed and "--" not in title.text) or (is_said and not _USERS_NOTICE.search(title.text)):
            return work
    return None
