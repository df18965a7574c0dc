"""What stands before a draft's sentence: the commit type and the prefix that the project would give it."""

import re
from typing import NamedTuple

from bot.change.kinds import DOCS_WORDS, Kind, kind_by_verb
from bot.change.title import Title
from bot.habits.prefixes import naming
from bot.rules.context import Context
from bot.text.english.verbs import Deed, deed_of
from bot.text.shapes import key_of

# For the commit types of work beside the product: the words by which a sentence or a heading says the same.
_SAID_BY = {
    "doc": DOCS_WORDS,
    "tes": re.compile(r"test|flak|coverage|bench", re.IGNORECASE),
}


class Opening(NamedTuple):
    text: str = ""
    has_type: bool = False
    is_guess: bool = False
    """Its prefix is one that the change does not name."""


def opening_for(title: Title, kind: Kind, context: Context, heading: str = "") -> Opening:
    """Choose the commit type with its scope, or else the prefix. `heading` is that of the entry's section, if any."""
    prefix, is_guess = _prefix(title, context)
    if name := _commit_type(title, kind, context, heading):
        scope = f"({prefix})" if prefix and title.components else ""
        return Opening(f"{name}{scope}{'!' if title.breaking and name != 'breaking' else ''}: ", has_type=True)
    return Opening(f"{context.style.prefix_form.format(prefix)} " if prefix else "", is_guess=is_guess)


def _commit_type(title: Title, kind: Kind, context: Context, heading: str) -> str | None:
    """Return the title's commit type, such as `docs`, if the draft should keep it."""
    if not title.types:
        return None
    name, retelling = title.types[0], context.habits.retelling
    said_by = _SAID_BY.get(name[:3])
    claims_a_change = kind is not Kind.BREAKING and kind_by_verb(title.text) is not Kind.OTHER
    # Without its type, "docs: add paging" would announce the paging itself.
    if said_by and claims_a_change and not said_by.search(f"{title.text} {heading}"):
        return name if retelling.in_case("keeps type", name, True) else None
    return name if retelling.usually("keeps type", name, context.style["commit_type"].usual == "require") else None


def _prefix(title: Title, context: Context) -> tuple[str, bool]:
    """Return the title's own prefix as the project retells it, or else the likeliest, and whether that is a guess."""
    habits, pull = context.habits, context.pull
    if allowed := context.config.style.prefixes:
        own = [name for name in allowed if key_of(name) in map(key_of, title.components)]
        best = max(own or allowed, key=lambda name: naming(key_of(name), pull))
        return (best if own or naming(key_of(best), pull) else ""), False
    if title.components:
        return _prefix_for_note(title, context), False
    # With "*:", the author has said that it belongs to all components. A promotion names its feature already.
    is_promotion = deed_of(title.text.partition(" ")[0]) is Deed.PROMOTE
    if title.text.startswith("*: ") or is_promotion or not habits.style.often_has_prefix:
        return "", False
    key = habits.prefixes.likeliest(pull)
    prefix = habits.style.prefix(key).usual
    return prefix, bool(prefix) and not naming(key, pull)


def _prefix_for_note(title: Title, context: Context) -> str:
    """Return the title's prefix as the project's notes spell it, or "" if they usually drop it."""
    retelling = context.habits.retelling
    *outer, own = title.components
    # Several words, as in "cache clear: ask first", are the topic, without which the sentence says too little.
    is_topic = " " in own and not title.types
    if not is_topic and not retelling.usually("keeps prefix", key_of(own), True):
        return ""
    # In "collector/zfs", the project's notes may know only the last part.
    name = next((name for name in (own, own.rpartition("/")[2]) if context.style.prefix(name).usual), own)
    return ": ".join([*outer, retelling.in_case("spells prefix", own, context.style.spelling(name))])
