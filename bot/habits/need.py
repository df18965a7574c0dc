"""Guesses that a change needs no note. Hiding a note is the worse error, so doubt counts for one."""

import re
from collections.abc import Collection
from dataclasses import replace

from bot.change.diff.facts import read_diff
from bot.change.diff.paths import Role
from bot.change.kinds import Kind, kind_by_verb, kind_named, label_words, stated_kind
from bot.change.title import read_title
from bot.habits.past import Past
from bot.history.pairing import as_change
from bot.model.ledger import NeedGuess
from bot.model.past import PastChange
from bot.model.pull import Pull
from bot.model.text import fingerprint
from bot.settings.config import Config, matches_any
from bot.text.patterns import regex
from bot.text.sentences import series

NO_NOTE = "none"
_LIKELY, _SURE, _VERY_SURE = 0.6, 0.8, 0.92
# These are often announced in the documentation alone, or set in the files of CI.
_MUST_BE_TOLD = regex(
    r"""
    ^deprecated\b | \bdeprecat(?:es?|ing)\b | ^(?:announce|document)\w*\ .*deprecation
    | \bmark\w*\ .*\ (?:deprecated|for\ deprecation) | ^(?:add|emit|rais)\w*\ .*\bdeprecation
    | ^(?!fix|remov|drop|updat|silenc|suppress).*\bdepr\w+ion\ (?:note|notice|announcement)
    | \b(?:drop|remov|stop|end\b|no\ longer)\w*\ .*\b
      (?:support(?:ing)?|wheels?|(?:build|release|supported)\ (?:target|platform)s?)\b
    | ^drop\w*\ (?:eol\ )?[\w.]+\ [v<]?\d | ^requir\w*\ [\w.]+\ [v>=\ ]*\d
    | ^(?:bump|rais|increas|updat|upgrad|set)\w*\ .*\b(?:minimum\b.*version|msrv)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SECURITY = regex(r"security|\b(?:xss|csrf|ssrf|redos|(?:sql|shell|code|command).injection)\b", re.IGNORECASE)
_ADVISORY = regex(r"\b(?:CVE|GHSA|RUSTSEC)-\w{4}-")


def guess_need(pull: Pull, config: Config, past: Past, kept: NeedGuess | None = None, at_most: float = 1) -> NeedGuess:
    """Give the reason to think that no note is due. A `kept` guess stands if it was made of the same change.

    `at_most` caps how sure the learner has to be, where the files are known.
    """
    if (settled := _settled(pull, config)) is not None:
        return NeedGuess("", settled)
    seen = tuple(file for file in pull.files if not matches_any(file.filename, config.drafting.internal_paths))
    change = as_change(replace(pull, files=seen), config)
    basis = fingerprint((change.title, change.description, change.labels, change.paths))
    if kept and kept.basis == basis:
        return kept
    roles = set(read_diff(pull, config.drafting).roles.values())
    needed = min(at_most, _chance_needed(pull, roles, config)) if roles else _VERY_SURE
    if past.learn(_answer, {NO_NOTE: NO_NOTE, "note": ""})(change)[NO_NOTE] < needed:
        return NeedGuess(basis, "")
    if roles and not any(role.reaches_users for role in roles):
        return NeedGuess(basis, _only(roles))
    return NeedGuess(basis, "changes like this one usually go without")


def _chance_needed(pull: Pull, roles: set[Role], config: Config) -> float:
    """Tell how sure the learner has to be that no note is due."""
    title = read_title(pull.title)
    told = {kind_named(title.types), *map(kind_by_verb, title.text.split(" to "))}
    if Role.SHIPPED in roles and told & {Kind.FIX, Kind.FEATURE, Kind.REMOVAL}:
        return _VERY_SURE
    # Where the author has to answer anyway, `NONE` is only a proposal.
    return _LIKELY if config.always_ask or roles <= {Role.TESTS, Role.TOOLING} else _SURE


def _settled(pull: Pull, config: Config) -> str | None:
    """Give what no guess may overrule: "" if a note is due, the reason if the config says that none is, or None."""
    title, settings = read_title(pull.title), config.drafting
    diff, kind, labels = read_diff(pull, settings), stated_kind(title, pull, config), label_words(pull, config)
    roles = set(diff.roles.values())
    # A lock file alone can carry a security fix to users.
    may_ship = not roles or Role.LOCKED in roles or any(role.reaches_users for role in roles)
    is_security = kind is Kind.SECURITY or _SECURITY.search(pull.title) or _ADVISORY.search(pull.body)
    if (
        kind in (Kind.BREAKING, Kind.DEPRECATION)
        or (may_ship and (is_security or title.reverts))
        or _MUST_BE_TOLD.search(title.text)
        or diff.visible_facts
        or {"files", "diff"}.intersection(pull.cut_short)
        or (may_ship and any(matches_any(label, settings.shipped_kinds) for label in labels))
        or any(matches_any(path, settings.shipped_paths) for path in diff.roles)
    ):
        return ""
    if label := next((label for label in labels if matches_any(label, settings.internal_kinds)), None):
        return f"it is labelled as `{label}`"
    return _only(roles) if Role.INTERNAL in roles and not may_ship else None


def _answer(change: PastChange) -> str:
    return "note" if change.note else NO_NOTE


def _only(roles: Collection[Role]) -> str:
    return f"it changes only {series(str(role) for role in Role if role in roles)}"
