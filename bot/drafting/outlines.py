"""The ways in which a pull request's evidence can be put as a note, fullest first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from bot.change.diff.facts import Change, Fact
from bot.change.kinds import Kind, kind_by_verb
from bot.change.title import Title
from bot.change.work import unseen_work
from bot.drafting.articles import with_articles
from bot.drafting.behaviour import as_behaviour
from bot.drafting.components import component_for, is_guess
from bot.drafting.evidence import Evidence
from bot.drafting.from_description import effects, statements, stems
from bot.drafting.from_diff import fact_sentences, instruction, is_named, with_gate_named
from bot.drafting.from_title import as_result, from_title, from_topic, is_vague, lowered
from bot.drafting.habits import habits_of
from bot.drafting.needs_note import is_update
from bot.drafting.shorthand import spelt_out
from bot.text.english.titles import in_tense, leading_verb

_MOST_FACT_SENTENCES = 3
_MOST_WORDS = 55
_SAYS_THE_SAME = 0.6
_OF_ANY_FACT = "up new old default value v version dependency flag option feature gate metric field"
_MOST_COMMITS = 3
_REVIEW = "Review this breaking change before upgrading."


@dataclass(frozen=True, slots=True)
class Outline:
    changes: tuple[str, ...]
    """Sentences with no full stop, whose verbs are yet to be put in the project's tense."""
    sources: tuple[str, ...]
    effect: str = ""
    instruction: str = ""
    component: str | None = None
    component_is_guess: bool = False
    """The pull request does not name it: earlier notes with the same words had it."""
    kind: Kind = Kind.OTHER


def outlines(evidence: Evidence) -> Iterator[Outline]:
    for lead in _leads(evidence):
        outline = _with_facts(lead, evidence)
        if not outline.changes:
            continue
        outline = replace(outline, changes=tuple(_in_house_words(it, evidence) for it in outline.changes))
        text = " ".join(outline.changes)
        action = instruction(evidence.diff.facts, outline.changes) or evidence.breaking_change
        kind = evidence.kind if evidence.kind is not Kind.OTHER else kind_by_verb(text)
        component = component_for(evidence, text)
        outline = replace(outline, instruction=action, component=component, kind=Kind.BREAKING if action else kind)
        outline = replace(outline, component_is_guess=bool(component and is_guess(component, evidence, text)))
        effect = next(effects(evidence.sentences, text, kind), "")
        if effect and (action or kind is not Kind.BREAKING) and len(f"{text} {effect} {action}".split()) <= _MOST_WORDS:
            after_effect = instruction(evidence.diff.facts, [*outline.changes, effect]) or action
            yield replace(outline, effect=effect, instruction=after_effect, sources=(*outline.sources, "description"))
        if action or kind is not Kind.BREAKING:
            yield outline
        if Kind.BREAKING in (kind, outline.kind):
            # The author calls it breaking, and may not have said what to do about it.
            yield replace(outline, instruction=" ".join([action and action.rstrip(".") + ".", _REVIEW]).strip())


def _leads(evidence: Evidence) -> Iterator[Outline]:
    title, kind = evidence.title, evidence.kind
    # When the diff shows more than a refactoring, the refactoring is still no news.
    if (
        unseen_work(title)
        and evidence.diff.visible_facts
        and not any(is_named(it, title.text) for it in evidence.diff.visible_facts)
    ):
        yield Outline((), ())
    titled = _sentence(title, kind)
    for text in islice(statements(evidence.sentences, "" if is_vague(title.text) else titled or title.text), 2):
        if not titled or (len(stems(text)) > len(stems(title.text)) and not title.reverts):
            yield Outline((as_result(text, kind),), ("description",))
    if titled:
        yield Outline((titled,), ("title",))
        if ". " in titled:
            yield Outline((titled.partition(". ")[0],), ("title",))
    elif committed := _from_commits(evidence):
        yield Outline(committed, ("commits",))
    # With no sentence, the facts speak alone.
    yield Outline((), ())
    folders = {folder for path in evidence.diff.roles for folder in path.lower().split("/")[:-1]}
    if not titled and (added := from_topic(title.text, folders)):
        yield Outline((added,), ("title",))


def _sentence(title: Title, kind: Kind) -> str | None:
    if not title.reverts:
        return from_title(title.text, kind)
    if leading_verb(title.text):
        return f"Revert the change that {lowered(in_tense(title.text, 'past'))}"
    return None if is_vague(title.text) else f'Revert the change "{title.text}"'


def _in_house_words(sentence: str, evidence: Evidence) -> str:
    habits = habits_of(evidence.context.history)
    paths = " ".join(evidence.diff.roles).lower().replace("_", "")
    sentence = _without_file_name(sentence, evidence)
    sentence = with_gate_named(sentence, evidence.sentences)
    sentence = with_articles(habits.nouns.applied(habits.synonyms.applied(spelt_out(sentence)), paths))
    is_past = evidence.context.config.style.tense == "past"
    return as_behaviour(sentence, habits.product, evidence.kind) if is_past else sentence


def _without_file_name(sentence: str, evidence: Evidence) -> str:
    """A closing "in queue_worker" that names a changed source file means nothing to a user."""
    place = re.search(r" in (?:the )?([a-z]+(?:_[a-z]+)+)$", sentence)
    is_file = place and any(re.search(rf"(?:^|/){place[1]}\.\w+$", path) for path in evidence.diff.roles)
    return sentence[: place.start()] if place and is_file and sentence.count(" ", 0, place.start()) > 1 else sentence


def _from_commits(evidence: Evidence) -> tuple[str, ...]:
    """A few commits tell the change; picking from many would pass off a part as the whole."""
    sentences = tuple(dict.fromkeys(filter(None, (_sentence(it, Kind.OTHER) for it in evidence.telling_subjects))))
    return sentences if len(sentences) <= _MOST_COMMITS else ()


def _with_facts(lead: Outline, evidence: Evidence) -> Outline:
    text = " ".join(lead.changes)
    untold = (
        sentence
        for facts, sentence in fact_sentences(_news(evidence, text))
        if not all(_tells(text, it) for it in facts)
    )
    added = tuple(islice(untold, _MOST_FACT_SENTENCES))
    if not added:
        return lead
    subject = text.partition(" ")[2] if leading_verb(text) else text
    topic = {stem for stem in stems(subject) if not stem.isdigit()} - stems(_OF_ANY_FACT)
    if len(topic & stems(" ".join(added))) >= _SAYS_THE_SAME * len(topic):
        return Outline(added, ("diff",))
    return Outline((*lead.changes, *added), (*lead.sources, "diff"))


def _news(evidence: Evidence, text: str) -> list[Fact]:
    """A dependency is news when updating it is the point, not when it came along."""
    diff = evidence.diff
    updates = [fact for fact in diff.facts if fact.change is Change.VERSION]
    if text and not is_update(evidence.title, evidence.kind):
        return diff.visible_facts
    named = [fact for fact in updates if is_named(fact, text)]
    return diff.visible_facts + (named or (updates if len(updates) <= _MOST_FACT_SENTENCES else []))


def _tells(text: str, fact: Fact) -> bool:
    if not is_named(fact, text):
        return False
    if fact.change in (Change.DEFAULT, Change.VERSION):
        return bool(re.search(rf"(?<![\d.]){re.escape((fact.thing.value or '').removeprefix('v'))}(?!\.?\d)", text))
    if fact.change is Change.REMOVED:
        return bool(re.search(r"(?i)remov|drop|delet|replac|renam", text))
    return fact.change is not Change.PROMOTED
