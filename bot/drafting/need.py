"""Whether a pull request plainly needs no note. Hiding a note is the worse error, so doubt counts for a note."""

import re
from collections import Counter

from bot.drafting.evidence import Evidence
from bot.drafting.kinds import Kind, kind_by_verb, label_words
from bot.drafting.title import Title
from bot.history.index import History
from bot.notes.english.words import word_set
from bot.patches.facts import Diff
from bot.patches.paths import Role
from bot.patches.versions import VERSION, short_name
from bot.rules.context import Context

_REFACTORING = "a refactoring"
_WORK = {
    Role.TESTS: word_set("test tests testing e2e flake flaky failing-test"),
    Role.DOCS: word_set("doc docs documentation website"),
    Role.TOOLING: word_set("ci lint style"),
    _REFACTORING: word_set("refactor refactoring cleanup"),
}
_SAID = {
    Role.TESTS: r"^de-?flake|^\S+ (?:(?!(?:to|for|in|on|when|with|and|of|from|by|during|that)\b)\S+ ){0,4}?"
    r"(?:(?:tests|test ?cases?|flakes?|flakiness|benchmarks)\b|(?:unit|e2e|integration|flaky|failing) test\b|test$)",
    Role.DOCS: r"^document |\b(?:typos?|spelling|grammar|godocs?|docstrings?|readme|copyrights?)\b"
    r"|^(?:update|fix|add|improve|clarify|correct)\w* (?:the |some |code |api )?(?:docs?|documentation)\b"
    r"|^(?:update|fix|improve|clarify|correct)\w* (?:the |some |code |a )?comments?(?: (?:for|in|on|of|about)\b|$)",
    Role.TOOLING: r"\b(?:gofmt|golint|go vet|staticcheck|lint(?:er)? (?:errors?|warnings?|issues?|failures?))\b",
    _REFACTORING: r"^(?:refactor\w*|reorgani[sz]e|restructure|tidy)\b|\b(?:refactor(?:ing)?|code clean ?up)$"
    r"|^(?:clean ?up|simplify|de-?duplicate|dedupe?|extract|inline|unify|split|move|rename|remove|delete|drop)\w*\b"
    r".*\b(?:code|functions?|funcs?|helpers?|variables?|imports?|boilerplate|subpackage)\b|^clean ?up$",
}
_USERS_NOTICE = re.compile(
    r"(?<![\w-])--[a-z]|\b(?:crash|panic|leak|deadlock|race|hang|regression|deprecat|breaking|securit|bugs?\b"
    r"|flags?\b|defaults?\b|feature.?gates?\b|error messages?\b|public\b|exported\b)",
    re.IGNORECASE,
)
_UPDATE = re.compile(r"(?:bump|upd|upgrad|downgrad|pin|vendor|re-?vendor|lock file)\w*\b", re.IGNORECASE)
_ANNOUNCES_UPDATE = re.compile(
    rf"(?i)\b(?:(?:bump|updat|upgrad)\w* .{{1,80}}?\bto|built (?:with|using) \w+) `?{VERSION}"
)
_RECENT = 300
_FEWEST_NOTES = 30
_USUAL_SHARE = 0.02


def reason_for_none(evidence: Evidence) -> str | None:
    context, title, kind, diff = evidence.context, evidence.title, evidence.kind, evidence.diff
    if context.label_requiring_note:
        return None
    announces_deprecation = (
        re.search(r"(?i)\bdeprecat(?:e|es|ing|ion)\b", title.text) and Role.DOCS in diff.roles.values()
    )
    if (
        announces_deprecation
        or kind in (Kind.BREAKING, Kind.DEPRECATION)
        or diff.visible_facts
        or "files" in context.pull.cut_short
    ):
        return None
    roles = Counter(diff.roles.values())
    # A lock file alone can carry a security fix to users.
    if roles and not any(role.reaches_users for role in roles) and not (kind is Kind.SECURITY and roles[Role.LOCKED]):
        return _only(roles)
    if kind is Kind.SECURITY or not diff.is_whole:
        return None
    if is_update(title, kind) and (roles[Role.MANIFEST] or kind is Kind.DEPENDENCY):
        return _routine_update(title, diff, context.history)
    if set(roles) - {Role.MANIFEST} and not (roles[Role.SHIPPED] or roles[Role.GENERATED] or diff.facts):
        if kind is Kind.OTHER and roles[Role.TESTS] + roles[Role.DOCS] + roles[Role.TOOLING] > roles[Role.MANIFEST]:
            return _only(roles)
    return None if title.reverts else _stated_work(title, kind, roles, context)


def _only(roles: Counter[Role]) -> str:
    *others, last = [str(role) for role in Role if roles[role]]
    return f"It changes only {', '.join(others)}{'; and ' if len(others) > 1 else ' and ' * len(others)}{last}."


def is_update(title: Title, kind: Kind) -> bool:
    names_versions = re.search(rf"{VERSION}|dependenc|\bdeps\b|^bump|^pin", title.text, re.IGNORECASE)
    return bool(_UPDATE.match(title.text) and (names_versions or kind is Kind.DEPENDENCY)) or "deps" in title.components


def _routine_update(title: Title, diff: Diff, history: History) -> str | None:
    """Some projects announce updates and others never do."""
    if len(history.notes) < _FEWEST_NOTES:
        is_chore = {"chore", "build", "ci"} & set(title.types)
        return "It is a routine update of dependencies." if is_chore and not diff.facts else None
    recent = history.notes[:_RECENT]
    announced = [note.text[:300].lower() for note in recent if _ANNOUNCES_UPDATE.search(note.text[:300])]
    names = [short_name(name).lower() for name in [*title.text.split()[1:2], *(it.thing.name for it in diff.facts)]]
    words = {word for text in announced for word in re.findall(r"[\w-]+", text)} - {"the"}
    if len(announced) >= _USUAL_SHARE * len(recent) or words.intersection(names):
        return None
    return "It updates dependencies, which this project's earlier notes do not announce."


def _stated_work(title: Title, kind: Kind, roles: Counter[Role], context: Context) -> str | None:
    """Code changes, or the files are unknown, but the author calls it work that users do not see."""
    labels = set(label_words(context.pull))
    if kind is not Kind.OTHER or "api-change" in labels:
        return None
    # A flake that is fixed in shipped code was a real fault.
    fixes_code = kind_by_verb(title.text) is Kind.FIX and not title.types and Role.SHIPPED in roles
    if (work := unseen_work(title)) and not (fixes_code and work is Role.TESTS):
        return f"The title describes {work if work == _REFACTORING else f'work on {work}'}."
    # A clean-up label is also put on removals that users notice.
    label = min(labels & (_WORK[Role.TESTS] | _WORK[Role.DOCS]), default=None)
    return f"It is labelled as `{label}`." if label and not context.pull.files else None


def unseen_work(title: Title) -> str | None:
    """The work that a title describes, if users do not see it."""
    tags = {*title.types, *map(str.lower, title.components)}
    for work, words in _WORK.items():
        is_typed = words & set(title.types) - {"cleanup"}
        is_said = words & tags or re.search(_SAID[work], title.text, re.IGNORECASE)
        if (is_typed and "--" not in title.text) or (is_said and not _USERS_NOTICE.search(title.text)):
            return work
    return None
