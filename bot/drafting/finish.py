"""An outline as a note in the project's dialect and style, with what the project's rules still say of it."""

import re
from dataclasses import dataclass

from bot.drafting.kinds import Kind, type_for
from bot.drafting.outlines import Outline
from bot.drafting.verbs import in_tense, leading_verb
from bot.model.verdict import Draft
from bot.notes.english.verbs import Form
from bot.notes.english.words import is_english_word
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.engine import Hit, check_note

_FORMS: dict[str, Form] = {"past": "past", "imperative": "base"}
_MOST_REWRITES = 3


@dataclass(frozen=True, slots=True)
class Finished:
    draft: Draft
    hits: list[Hit]


def finished(outline: Outline, context: Context) -> Finished:
    dialect = context.config.dialect
    note_type = type_for(outline.kind, dialect) if dialect.types else None
    text = _written(outline, context)
    if note_type and not dialect.typed_fence:
        text, note_type = f"[{note_type}] {text}", None
    *others, last = dict.fromkeys(outline.sources)
    reason = f"Drafted from the {', '.join(others)}{' and ' * bool(others)}{last}."
    text, hits = through_rules(text, note_type, context)
    return Finished(Draft(text, reason, note_type), hits)


def through_rules(text: str, note_type: str | None, context: Context) -> tuple[str, list[Hit]]:
    """The text after the fixes, and what is still found. A person judges a draft, so it takes rewrites too."""
    hits: list[Hit] = []
    for rewrites in range(_MOST_REWRITES + 1):
        hits, fixed = check_note(Note(text, note_type), context)
        if fixed != text:
            text, hits = fixed, check_note(Note(fixed, note_type), context)[0]
        rewrite = next((hit.suggestion for hit in hits if hit.suggestion), None)
        if not rewrite or rewrites == _MOST_REWRITES:
            break
        text = rewrite
    return text, hits


def _written(outline: Outline, context: Context) -> str:
    style = context.config.style
    form = _FORMS.get(style.tense)
    first, *rest = [in_tense(sentence, form) if form else sentence for sentence in outline.changes]
    if style.capital == "lower" and leading_verb(first):
        first = first[0].lower() + first[1:]
    elif style.capital == "upper" or not outline.component:
        first = _capitalised(first) if leading_verb(first) else first
    sentences = [f"{outline.component}: {first}" if outline.component else first, *map(_capitalised, rest)]
    sentences += filter(None, [_capitalised(outline.effect)])
    action = outline.instruction.rstrip(".")
    if outline.kind is Kind.BREAKING and (context.config.dialect.types or style.prefixes):
        # The type or the prefix must come first.
        sentences += [f"Action required: {action}"] if action else []
    elif outline.kind is Kind.BREAKING:
        sentences = [f"ACTION REQUIRED: {sentences[0]}", *sentences[1:], *filter(None, [_capitalised(action)])]
    text = ". ".join(sentences)
    return text + "." if len(sentences) > 1 or style.final_period == "require" else text


def _capitalised(sentence: str) -> str:
    first = re.match(r"[a-z]+(?:['’]t)?(?=[ ,])", sentence)
    is_word = first and (is_english_word(first[0]) or leading_verb(sentence))
    return sentence[0].upper() + sentence[1:] if is_word else sentence
