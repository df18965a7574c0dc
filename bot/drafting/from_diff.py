"""Facts from the patches as sentences, and what a user must do about a removal."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.change.diff.declarations import Sort
from bot.change.diff.facts import Change, Fact
from bot.change.diff.versions import short_name
from bot.text.english.words import word_set

_MOST_NAMED = 4
_STAGES = {"beta": "beta", "stable": "GA"}
_WHERE_USED = {
    Sort.FLAG: "command lines",
    Sort.GATE: "configuration",
    Sort.METRIC: "dashboards and alerts",
    Sort.FIELD: "configuration and API calls",
}
_SAID_SORTS = {"flag": Sort.FLAG, "feature gate": Sort.GATE, "metric": Sort.METRIC, "field": Sort.FIELD}
_REMOVAL = re.compile(
    r"(?:remov|drop|delet)\w* (?!.*\b(?:unused|internal|redundant|duplicated?|unnecessary|tests?|logs?|output)\b)"
    r"(?:the |deprecated |obsolete |legacy |alpha |beta |GA )*+"
    r"(?:(?P<flag>(?:support for (?:the )?)?`?--\w)|(?P<support>support for|\S+ support\b)"
    r"|(?P<named>flag|feature gate|metric) \S+$"
    r"|\S+ (?:command[ -]line |CLI |API )?(?P<sort>flag|feature gate|metric|(?<=API )field)s?(?= from\b|\W*$))",
    re.IGNORECASE,
)
_PROMOTED_NAME = re.compile(r"((?i:promot|graduat)\w+) (?:the )?`?([A-Z]\w*[a-z][A-Z]\w*)`?(?: feature)?(?= to )")
_GENERIC_NAMES = word_set("name type spec status metadata items id kind")


def is_named(fact: Fact, text: str) -> bool:
    name = short_name(fact.thing.name).removeprefix("--")
    if fact.thing.sort is Sort.FLAG:
        return bool(re.search(rf"(?:--|`){re.escape(name)}(?![\w-])", text))
    return bool(re.search(rf"(?<![a-z]){re.escape(name)}(?![\w-])", text, re.IGNORECASE))


def fact_sentences(facts: list[Fact]) -> Iterator[tuple[list[Fact], str]]:
    """Like facts share a sentence, which opens with a verb in its base form."""
    news = (it for it in facts if it.thing.sort is not Sort.FIELD or it.breaks or it.thing.name not in _GENERIC_NAMES)
    for _, group in groupby(news, key=_sentence_key):
        alike = list(group)
        if len(alike) <= _MOST_NAMED or alike[0].breaks:
            yield alike, _sentence(alike)


def _sentence_key(fact: Fact) -> object:
    is_shared = fact.change in (Change.ADDED, Change.REMOVED, Change.PROMOTED, Change.DEPRECATED)
    settings = (fact.thing.stage, fact.thing.value) if fact.thing.sort is Sort.GATE and not fact.breaks else None
    return (fact.change, fact.thing.sort, fact.thing.owner, settings) if is_shared else fact


def _sentence(facts: list[Fact]) -> str:
    fact, thing, things = facts[0], facts[0].thing, _listed(facts)
    state = {"true": "enabled", "false": "disabled"}.get(thing.value or "") if thing.sort is Sort.GATE else None
    match fact.change:
        case Change.VERSION:
            return f"Update `{thing.name}` from {fact.old} to {thing.value}"
        case Change.DEFAULT if state:
            return f"{state[:-1].capitalize()} {things} by default"
        case Change.DEFAULT:
            subject = f"`{thing.name}`" if thing.sort is Sort.CONSTANT else f"the default of {things}"
            return f"Change {subject} from `{fact.old}` to `{thing.value}`"
        case Change.PROMOTED:
            switched = f", {state} by default" if state and fact.old != thing.value else ""
            return f"Promote {things} to {_STAGES[thing.stage or '']}{switched}"
        case Change.RENAMED:
            return f"Rename the `{fact.old}` {thing.sort} to `{thing.name}`"
        case Change.DEPRECATED:
            successor = re.search(r"(?i)\buse (--[\w-]+)", thing.purpose) if len(facts) == 1 else None
            return f"Deprecate {things}" + (f" in favor of `{successor[1]}`" if successor else "")
        case Change.REMOVED:
            return f"Remove {things}" + (f" from `{thing.owner}`" if thing.owner else "")
    details = ", ".join(filter(None, [thing.stage, state and f"{state} by default"])) if thing.sort is Sort.GATE else ""
    return f"Add {things}" + (f" to `{thing.owner}`" if thing.owner else "") + (details and f" ({details})")


def _listed(facts: list[Fact]) -> str:
    *others, last = [f"`{fact.thing.name}`" for fact in facts[:_MOST_NAMED]]
    names = f"{', '.join(others)}{',' * (len(others) > 1)} and {last}" if others else last
    if len(facts) > _MOST_NAMED:
        return f"{len(facts)} {facts[0].thing.sort}s, including {names}"
    return f"the {names} {facts[0].thing.sort}{'s' * bool(others)}"


def with_gate_named(sentence: str, description: list[str]) -> str:
    """Says that the name in "Promote Name to beta" is a feature gate, if the description does."""
    bare = _PROMOTED_NAME.match(sentence)
    if bare and any(bare[2] in it and re.search("feature.?gate", it, re.IGNORECASE) for it in description):
        return f"{bare[1]} the `{bare[2]}` feature gate{sentence[bare.end() :]}"
    return sentence


def instruction(facts: list[Fact], sentences: Sequence[str]) -> str | None:
    """What to do before upgrading, if the patches or the first sentence remove something that users name."""
    sentence = sentences[0]
    # "It" would be taken for whatever the note named last.
    is_clear = len(sentences) == 1 and not re.search(
        r" in favou?r of |, | and (?!`)|(?i:\b(?:replac|us)\w*) ", sentence
    )
    broken = [fact for fact in facts if fact.breaks]
    sorts = {fact.thing.sort for fact in broken}
    if not broken and (said := _REMOVAL.match(sentence)):
        if said["support"]:
            return f"Stop relying on {'it' if is_clear else 'the removed support'} before upgrading."
        sorts = {_SAID_SORTS[(said["sort"] or said["named"] or "flag").lower()]}
    if not sorts:
        return None
    sort = sorts.pop() if len(sorts) == 1 else None
    places = _WHERE_USED[sort] if sort else "configuration and tools"
    several = len(broken) > 1 or (not broken and re.search(r"(?:flag|gate|metric|field)s\b", sentence))
    if any(fact.change is Change.RENAMED for fact in broken):
        return f"Update your {places} before upgrading."
    if is_clear:
        what = "them" if several else "it"
    else:
        what = f"`{broken[0].thing.name}`" if len(broken) == 1 else f"the old {sort or 'name'}{'s' * bool(several)}"
    return f"Remove {what} from your {places} before upgrading."
