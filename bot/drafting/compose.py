"""Composing drafts from the description, the title and the diff."""

import math
from collections.abc import Iterator

from bot.change.kinds import Kind
from bot.drafting.evidence import Evidence
from bot.drafting.filing import type_of
from bot.drafting.from_description import statements, stems
from bot.drafting.from_diff import fact_sentences, instruction, is_named
from bot.drafting.opening import Opening, opening_for
from bot.drafting.wording import capitalised, in_house_style, sentence_of, with_ending
from bot.habits.traits import has_tag
from bot.model.verdict import Draft
from bot.rules.context import Context
from bot.text.english.titles import is_vague

_WORDS_IN_A_TITLE = 10
_MOST_COMMITS = 3


def drafts(evidence: Evidence) -> Iterator[Draft]:
    """Yield the ways to put the change as a note, the fullest first."""
    context, title, facts = evidence.context, evidence.title, evidence.diff.visible_facts
    opening = opening_for(title, evidence.kind, context)
    # Where notes are as short as titles, what the diff shows is only pointed out.
    says_more = (context.style.usual_words or math.inf) > _WORDS_IN_A_TITLE
    action = (instruction(facts) if says_more else "") or evidence.breaking_change.rstrip(".")
    for source, changes in _changes(evidence, opening, says_more):
        kind = Kind.BREAKING if action else evidence.kind
        note_type = _note_type(changes[0], evidence)
        first, *rest = [in_house_style(change, context, opening.text) for change in changes]
        text = ". ".join([opening.text + first, *map(capitalised, rest)])
        reason = f"Drafted from the {source}."
        if opening.is_guess:
            reason += " Check the prefix, which is a guess from earlier notes."
        if untold := fact_sentences(fact for fact in facts if not is_named(fact, text)):
            reason += f' The diff also shows this, which users may want to know: "{untold[0]}."'
        if kind is Kind.BREAKING:
            text = _marked_as_breaking(text, action, context, must_open=bool(note_type or opening.has_type))
            reason += " This may break an upgrade, so check that it says what users must do."
        elif source == "title" and (context.style.usual_words or 0) > 2 * len(text.split()):
            reason += " This project's notes usually say more than the title, so add what changes for users."
        text = with_ending(text, context)
        is_tagged = note_type and not context.config.dialect.typed_fence
        yield Draft(f"[{note_type}] {text}", reason) if is_tagged else Draft(text, reason, note_type)


def _changes(evidence: Evidence, opening: Opening, says_more: bool) -> Iterator[tuple[str, list[str]]]:
    """Yield each source that says what changed, with its sentences, best first."""
    context, title, diff = evidence.context, evidence.title, evidence.diff
    topic = "" if is_vague(title.text) else title.text
    unnamed = (fact for fact in diff.visible_facts if fact.breaks and not is_named(fact, topic))
    breaks = fact_sentences(unnamed) if says_more else []
    told = fact_sentences(diff.visible_facts or diff.facts)
    if not topic or (says_more and not title.reverts):
        for statement in statements(evidence.sentences, topic, context.config.drafting.proposals):
            yield "description", [statement, *breaks]
    # The diff may say the same more exactly, as it does for "Bump yaml".
    if told and says_more and topic and stems(topic) <= stems(" ".join([*told, "dependencies"])):
        yield "diff", told
    if topic:
        yield "title", [sentence_of(title, evidence.kind, context, opening), *breaks]
    # To pick from many commits would pass off a part as the whole.
    elif 0 < len(evidence.telling_subjects) <= _MOST_COMMITS:
        yield "commits", [subject.text for subject in evidence.telling_subjects] + breaks
    elif told:
        yield "diff", told


def _note_type(text: str, evidence: Evidence) -> str | None:
    """Choose the type on the fence or in the opening tag, where notes have one."""
    context = evidence.context
    # Where titles are the notes, no tag is asked of authors, but the published note has one.
    is_usual = "require" in (
        context.style["type_tag"].usual,
        context.habits.accepted.tally("type_tag", has_tag).convention,
    )
    tags = [tag.strip("[]") for tag in context.style.tags] if is_usual else []
    return type_of(text, context.config.dialect.types or tags, evidence)


def _marked_as_breaking(text: str, action: str, context: Context, must_open: bool) -> str:
    """Add the project's mark, and what users must do. `must_open` says that nothing may stand before the text."""
    style, action = context.style, capitalised(action)
    mark = style["breaking_mark"].usual
    if context.config.labels.action_required or "action" in mark.lower() or not style.has_record:
        action = action or "Review this breaking change before upgrading"
        if must_open or context.config.style.prefixes:
            return f"{text}. Action required: {action}"
        mark = "ACTION REQUIRED:"
    text = f"{text}. {action}" if action else text
    return text if mark in ("free", "!") or must_open else f"{mark} {text}"
