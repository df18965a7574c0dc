"""Putting the facts from a diff as sentences, and saying what a user must do about a removal."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bot.change.diff.declarations import Sort
from bot.change.diff.facts import Difference, Fact
from bot.change.diff.versions import short_name
from bot.text.english.verbs import Deed, deed_of, find_verb, stem_pattern
from bot.text.english.words import word_set
from bot.text.prose import Phrasebook, split_words
from bot.text.sentences import series
from bot.text.shapes import Shape, shape_of

_MOST_NAMED = 4
_STAGES = {"beta": "beta", "stable": "GA"}
_WHERE_USED = {
    Sort.FLAG: "command lines",
    Sort.GATE: "configuration",
    Sort.METRIC: "dashboards and alerts",
    Sort.FIELD: "configuration and API calls",
}
_BEFORE_A_FLAG = word_set("the deprecated obsolete legacy flag support for")
_SUCCESSION = Phrasebook(["in favor of", "in favour of", "replace", "replaces", "use", "using", "and"])
_SAYS_GONE = re.compile(f"{stem_pattern(Deed.REMOVE, Deed.RENAME)}|replac", re.IGNORECASE)
_UNNAMED_FLAG = re.compile(r"(?P<verb>\w+) (?:an? )?(?:new )?(?=flag (?:to|for|that) (?P<purpose>\w+))")
_GENERIC_NAMES = word_set("name type spec status metadata items id kind")


def is_named(fact: Fact, text: str) -> bool:
    """Whether the text names the thing, also as a part of a path or of `Type.field`."""
    name = short_name(fact.thing.name)
    if fact.thing.sort is Sort.FLAG:
        bare = name.removeprefix("--")
        # Go's own flags are written with one dash.
        return any(word.partition("=")[0] in (name, f"-{bare}") for word in _words(text)) or f"`{bare}`" in text
    parts = (part for word in _words(text.lower()) for part in [word, *word.replace("/", ".").split(".")])
    return name.lower() in parts


def is_told(fact: Fact, text: str) -> bool:
    """Whether the text already says what the fact would add."""
    if not is_named(fact, text):
        return False
    if fact.change in (Difference.DEFAULT, Difference.VERSION):
        values = (word.rpartition("=")[2].removeprefix("v") for word in _words(text))
        return (fact.thing.value or "").strip('"').removeprefix("v") in values
    if fact.change is Difference.REMOVED:
        return bool(_SAYS_GONE.search(text))
    return fact.change is not Difference.PROMOTED


def with_flag_named(sentence: str, facts: list[Fact]) -> str | None:
    """Turns "Add a flag to skip blanks" into "Add a `--skip` flag to skip blanks", if that is the one new flag."""
    first, *others = facts
    is_one_new_flag = not others and first.change is Difference.ADDED and first.thing.sort is Sort.FLAG
    unnamed = _UNNAMED_FLAG.match(sentence)
    if not is_one_new_flag or not unnamed or deed_of(unnamed["verb"]) is not Deed.ADD:
        return None
    if not find_verb(unnamed["purpose"]):
        return None  # "A flag to the Row struct" is a field.
    return f"{unnamed[0]}`{first.thing.name}` {sentence[unnamed.end() :]}"


def _words(text: str) -> list[str]:
    return [word.text for word in split_words(text.replace("`", " "))]


def fact_sentences(facts: list[Fact]) -> Iterator[tuple[list[Fact], str]]:
    """Each group of like facts, with a sentence for it that opens with a verb in its base form."""
    news = (it for it in facts if it.thing.sort is not Sort.FIELD or it.breaks or it.thing.name not in _GENERIC_NAMES)
    for _, group in groupby(news, key=_sentence_key):
        alike = list(group)
        if len(alike) <= _MOST_NAMED or alike[0].breaks:
            yield alike, _sentence(alike)


def _sentence_key(fact: Fact) -> object:
    is_shared = fact.change in (Difference.ADDED, Difference.REMOVED, Difference.PROMOTED, Difference.DEPRECATED)
    settings = (fact.thing.stage, fact.thing.value) if fact.thing.sort is Sort.GATE and not fact.breaks else None
    return (fact.change, fact.thing.sort, fact.thing.owner, settings) if is_shared else fact


def _sentence(facts: list[Fact]) -> str:
    fact, thing, things = facts[0], facts[0].thing, _listed(facts)
    state = {"true": "enabled", "false": "disabled"}.get(thing.value or "") if thing.sort is Sort.GATE else None
    match fact.change:
        case Difference.VERSION:
            return f"Update `{thing.name}` from {fact.old} to {thing.value}"
        case Difference.DEFAULT if state:
            return f"{state[:-1].capitalize()} {things} by default"
        case Difference.DEFAULT:
            subject = f"`{thing.name}`" if thing.sort is Sort.CONSTANT else f"the default of {things}"
            return f"Change {subject} from `{fact.old}` to `{thing.value}`"
        case Difference.PROMOTED:
            switched = f", {state} by default" if state and fact.old != thing.value else ""
            return f"Promote {things} to {_STAGES[thing.stage or '']}{switched}"
        case Difference.RENAMED:
            return f"Rename the `{fact.old}` {thing.sort} to `{thing.name}`"
        case Difference.DEPRECATED:
            successor = _successor(thing.purpose) if len(facts) == 1 else None
            return f"Deprecate {things} in favor of `{successor}`" if successor else f"Deprecate {things}"
        case Difference.REMOVED:
            return f"Remove {things} from `{thing.owner}`" if thing.owner else f"Remove {things}"
    sentence = f"Add {things} to `{thing.owner}`" if thing.owner else f"Add {things}"
    details = [thing.stage] if thing.stage and thing.sort is Sort.GATE else []
    if state:
        details.append(f"{state} by default")
    return f"{sentence} ({', '.join(details)})" if details else sentence


def _successor(help_text: str) -> str | None:
    """The flag in "use --other instead"."""
    pairs = pairwise(_words(help_text))
    return next((word for before, word in pairs if before.lower() == "use" and shape_of(word) is Shape.FLAG), None)


def _listed(facts: list[Fact]) -> str:
    names = series(f"`{fact.thing.name}`" for fact in facts[:_MOST_NAMED])
    if len(facts) > _MOST_NAMED:
        return f"{len(facts)} {facts[0].thing.sort}s, including {names}"
    return f"the {names} {facts[0].thing.sort}s" if len(facts) > 1 else f"the {names} {facts[0].thing.sort}"


def instruction(facts: list[Fact], sentences: Sequence[str]) -> str | None:
    """What to do before upgrading, if the diff removes something that users name, or the first sentence a flag."""
    broken = [fact for fact in facts if fact.breaks]
    names = [fact.thing.name for fact in broken] or _flags_removed_by(sentences[0])
    if not names:
        return None
    sorts = {fact.thing.sort for fact in broken} or {Sort.FLAG}
    sort = sorts.pop() if len(sorts) == 1 else None
    places = _WHERE_USED[sort] if sort else "configuration and tools"
    if any(fact.change is Difference.RENAMED for fact in broken):
        return f"Update your {places} before upgrading."
    # "It" would be taken for whatever the note named last.
    is_clear = len(sentences) == 1 and not any(_SUCCESSION.find(sentences[0])) and ", " not in sentences[0]
    if len(names) == 1:
        what = "it" if is_clear else f"`{names[0]}`"
    else:
        what = "them" if is_clear else f"the old {sort or 'name'}s"
    return f"Remove {what} from your {places} before upgrading."


def _flags_removed_by(sentence: str) -> list[str]:
    """The flags that are the object of "Remove"."""
    first, *rest = _words(sentence) or [""]
    if deed_of(first) is not Deed.REMOVE:
        return []
    flags = []
    for word in rest:
        if shape_of(word) is Shape.FLAG:
            flags.append(word)
        elif word not in _BEFORE_A_FLAG and word != "and":
            break
    return flags
