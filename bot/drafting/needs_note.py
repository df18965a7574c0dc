"""Deciding whether a change plainly needs no note. Hiding a note is the worse error, so doubt counts for a note."""

import re
from collections import Counter
from dataclasses import replace

from bot.change.diff.paths import Role
from bot.change.diff.versions import short_name
from bot.change.kinds import REFACTORING, RELEASING, WORK_NAMES, Kind, kind_by_verb, label_words, unseen_work
from bot.change.title import Title
from bot.drafting.evidence import Evidence
from bot.settings.config import matches_any
from bot.text.english.verbs import UPDATING_STEMS
from bot.text.sentences import series
from bot.text.versions import PLAIN_VERSION

_UPDATING = ("bump", "upd", "upgrad", "downgrad", "pin", "vendor", "revendor", "re-vendor", "lock file")
_OF_DEPENDENCY = re.compile(rf"{PLAIN_VERSION}|dependenc|\bdeps\b|^bump|^pin", re.IGNORECASE)
# "Updated yaml to v1.2", or "built with Go 1.2".
_ANNOUNCES_UPDATE = re.compile(
    rf"\b(?:{UPDATING_STEMS}\w* .{{1,80}}?\bto|built (?:with|using) \w+) `?{PLAIN_VERSION}", re.IGNORECASE
)
_ANNOUNCES_DEPRECATION = re.compile(
    r"""
    ^deprecate | ^(?:announce|document)\w*\ .*deprecation | ^mark\w*\ .*\ deprecated
    |^(?!fix|remov|drop|updat|silenc|suppress).*\bdepr\w+ion\ (?:note|notice|announcement)  # a new notice
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Where the product runs is often set in CI files alone, as in "Drop Python 3.8 support" or "Add arm64 wheels".
_CHANGES_PLATFORMS = re.compile(
    r"""
    (?=.*\d) (?: support[ ] | (?:add|drop|remove)[ ].*\b(?:support|wheels?|build[ ]targets?)\b )
    | (?:(?:re-?)?add|drop|remove)[ ].*\b(?:release|supported|target)[ ]platforms?\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RECENT = 300
_FEWEST_NOTES = 30
_USUAL_SHARE = 0.02
# Chances of "no note", going by past changes. The less else speaks for it, the higher one is needed.
_EVEN, _LIKELY, _SURE = 0.55, 0.75, 0.93


def reason_for_none(evidence: Evidence) -> str | None:
    """Why the pull request needs no note, or None if it may need one."""
    if _must_have_note(evidence):
        return None
    usual = _usual_reason(evidence)
    if not evidence.context.past.is_telling or _is_settled_by_config(evidence):
        return usual
    return _learnt_reason(evidence, usual)


def _learnt_reason(evidence: Evidence, usual: str | None) -> str | None:
    """The usual reason if past changes bear it out, or a reason of their own if they leave little doubt."""
    pull, past, diff = evidence.context.pull, evidence.context.past, evidence.diff
    chance = past.need.chance_of_none(past.clues_of(pull))
    if usual:
        return usual if chance >= _LIKELY else None
    if not pull.files or not diff.is_whole or _may_be_news(evidence):
        return None
    if diff.changes_only_comments:
        return "It changes only comments in the code." if chance >= _EVEN else None
    is_unmarked_code = Role.SHIPPED in diff.roles.values() and not evidence.title.types
    needed = _SURE if is_unmarked_code else _LIKELY
    return "Past changes like this one had no note." if chance >= needed else None


def _is_settled_by_config(evidence: Evidence) -> bool:
    roles = evidence.diff.roles
    is_shipped = any(matches_any(path, evidence.settings.shipped_paths) for path in roles)
    return is_shipped or set(roles.values()) == {Role.INTERNAL}


def _may_be_news(evidence: Evidence) -> bool:
    """Whether it may give users something or take it away, which a likeness to past changes is too little to hide."""
    title = evidence.title
    changes_code = Role.SHIPPED in evidence.diff.roles.values()
    adds_or_removes = not title.types and kind_by_verb(title.text) in (Kind.FEATURE, Kind.REMOVAL)
    is_news = adds_or_removes or title.reverts or evidence.kind is Kind.FEATURE
    return evidence.kind is Kind.SECURITY or (changes_code and is_news)


def _usual_reason(evidence: Evidence) -> str | None:
    """Why it needs no note by the conventions of most projects."""
    title, kind, diff = evidence.title, evidence.kind, evidence.diff
    roles = Counter(diff.roles.values())
    # A lock file alone can carry a security fix to users.
    if roles and not any(role.reaches_users for role in roles) and not (kind is Kind.SECURITY and roles[Role.LOCKED]):
        return _only(roles)
    if kind is Kind.SECURITY or not diff.is_whole:
        return None
    if unseen_work(title) == RELEASING:
        return "It prepares a release."
    if is_update(title, kind) and (roles[Role.MANIFEST] or kind is Kind.DEPENDENCY):
        return _routine_update(evidence)
    changes_code = roles[Role.SHIPPED] or roles[Role.GENERATED] or diff.facts
    # Tests and tools bring their own dependencies into the list.
    if not changes_code and kind is Kind.OTHER and roles.total() - roles[Role.LOCKED] > 2 * roles[Role.MANIFEST]:
        return _only(roles)
    return None if title.reverts else _stated_work(evidence, Role.SHIPPED in roles)


def is_update(title: Title, kind: Kind) -> bool:
    """Whether the title is about the version of a dependency."""
    if "deps" in title.components:
        return True
    names_dependency = kind is Kind.DEPENDENCY or bool(_OF_DEPENDENCY.search(title.text))
    return names_dependency and title.text.lower().startswith(_UPDATING)


def _must_have_note(evidence: Evidence) -> bool:
    context = evidence.context
    return bool(
        context.label_requiring_note
        or evidence.kind in (Kind.BREAKING, Kind.DEPRECATION)
        # A deprecation is often made in the documentation alone.
        or _ANNOUNCES_DEPRECATION.search(evidence.title.text)
        or _CHANGES_PLATFORMS.match(evidence.title.text)
        or evidence.diff.visible_facts
        or "files" in context.pull.cut_short
    )


def _only(roles: Counter[Role]) -> str:
    return f"It changes only {series(str(role) for role in Role if roles[role])}."


def _routine_update(evidence: Evidence) -> str | None:
    """The reason for `NONE` on an update of dependencies, unless the project announces those."""
    title, facts, notes = evidence.title, evidence.diff.facts, evidence.context.history.notes[:_RECENT]
    if len(notes) < _FEWEST_NOTES:
        is_chore = {"chore", "build", "ci"} & set(title.types)
        return "It is a routine update of dependencies." if is_chore and not facts else None
    announced = [match[0].lower() for note in notes if (match := _ANNOUNCES_UPDATE.search(note.text[:300]))]
    names = {short_name(name).lower() for name in [*title.text.split()[1:2], *(it.thing.name for it in facts)]}
    words = {short_name(word.strip("`,()")) for text in announced for word in text.split()} - {"the", "to"}
    if len(announced) >= _USUAL_SHARE * len(notes) or words & names:
        return None
    return "It updates dependencies, which this project's earlier notes do not announce."


def _stated_work(evidence: Evidence, changes_code: bool) -> str | None:
    """The reason for `NONE` where the author calls the change work that users do not see, whatever its files."""
    title, pull = evidence.title, evidence.context.pull
    labels = set(label_words(pull, evidence.context.config))
    if evidence.kind is not Kind.OTHER or labels.intersection(map(str.lower, evidence.settings.shipped_kinds)):
        return None
    work = unseen_work(title)
    # A flake that is fixed in shipped code was a real fault.
    if work is Role.TESTS and changes_code and not title.types and kind_by_verb(title.text) is Kind.FIX:
        return None
    # Documentation needs no new tests, so "add the readme key" with both code and tests is about the product.
    if work is Role.DOCS and changes_code and not title.types and Role.TESTS in evidence.diff.roles.values():
        return None
    # A feature is often removed as a "refactor". Where past changes cannot speak for it, the words have to.
    removes = work == REFACTORING and changes_code and kind_by_verb(title.text) is Kind.REMOVAL
    if removes and not evidence.context.past.is_telling and not unseen_work(replace(title, types=())):
        return None
    if work:
        return f"The title describes {'a refactoring' if work == REFACTORING else f'work on {work}'}."
    # A clean-up label is also put on removals that users notice.
    internal = WORK_NAMES[Role.TESTS].union(WORK_NAMES[Role.DOCS], map(str.lower, evidence.settings.internal_kinds))
    label = min(labels & internal, default=None)
    return f"It is labelled as `{label}`." if label and not pull.files else None
