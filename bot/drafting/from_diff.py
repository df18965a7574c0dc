"""Putting the facts from a diff as sentences, and saying what a user must do about a removal."""

from collections.abc import Iterable
from itertools import groupby

from bot.change.diff.declarations import Sort
from bot.change.diff.facts import Difference, Fact
from bot.change.diff.versions import short_name
from bot.text.sentences import series
from bot.text.shapes import parts_of

_MOST_NAMED = 4
_MOST_SENTENCES = 3


def is_named(fact: Fact, text: str) -> bool:
    """Tell whether the text has each word of the thing's name."""
    return {*parts_of(short_name(fact.thing.name))} <= {*parts_of(text)}


def fact_sentences(facts: Iterable[Fact]) -> list[str]:
    """Put each run of like facts as a sentence that opens with a verb in its base form."""
    return [_sentence(list(alike)) for _, alike in groupby(facts, key=_sentence_key)][:_MOST_SENTENCES]


def instruction(facts: list[Fact]) -> str:
    """Say what to do before upgrading, if the diff removes or renames something that users name."""
    names = series((f"`{fact.old or fact.thing.name}`" for fact in facts if fact.breaks), most=_MOST_NAMED)
    return names and f"Update any use of {names} before upgrading"


def _sentence_key(fact: Fact) -> object:
    thing = fact.thing
    return fact if fact.old else (fact.change, thing.sort, thing.owner, thing.stage)


def _sentence(facts: list[Fact]) -> str:
    """Write one sentence that names the things in these facts and gives the first fact's change."""
    fact, thing = facts[0], facts[0].thing
    names = series((f"`{each.thing.name}`" for each in facts), most=_MOST_NAMED)
    things = f"the {names} {thing.sort}{'s' if len(facts) > 1 else ''}"
    match fact.change:
        case Difference.VERSION:
            return f"Update {names} from {fact.old} to {thing.value}"
        case Difference.DEFAULT:
            subject = names if thing.sort is Sort.CONSTANT else f"the default of {things}"
            return f"Change {subject} from `{fact.old}` to `{thing.value}`"
        case Difference.PROMOTED:
            is_switched_on = (fact.old, thing.value) == ("false", "true")
            return f"Promote {things} to {thing.stage}{', enabled by default' if is_switched_on else ''}"
        case Difference.RENAMED:
            return f"Rename the `{fact.old}` {thing.sort} to {names}"
        case Difference.DEPRECATED:
            return f"Deprecate {things}"
        case Difference.REMOVED:
            return f"Remove {things} from `{thing.owner}`" if thing.owner else f"Remove {things}"
    return f"Add {things} to `{thing.owner}`" if thing.owner else f"Add {things}"
