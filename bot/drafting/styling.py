"""An outline as a note in the project's dialect and style."""

import re

from bot.change.kinds import Kind, type_for
from bot.drafting.outlines import Outline
from bot.model.verdict import Draft
from bot.settings.config import Config
from bot.settings.style import Style
from bot.text.english.titles import in_tense, leading_verb
from bot.text.english.words import is_english_word


def written(outline: Outline, config: Config) -> Draft:
    dialect = config.dialect
    note_type = type_for(outline.kind, dialect) if dialect.types else None
    sentences = _sentences(outline, config.style)
    if outline.kind is Kind.BREAKING and (dialect.types or config.style.prefixes):
        # The type or the prefix must come first.
        sentences.append(f"Action required: {outline.instruction}")
    elif outline.kind is Kind.BREAKING:
        sentences = [f"ACTION REQUIRED: {sentences[0]}", *sentences[1:], _capitalised(outline.instruction)]
    text = ". ".join(sentence.rstrip(".") for sentence in sentences)
    # Whether one sentence gets a full stop is for the rules, which know the style and the language.
    text += "." * (len(sentences) > 1)
    *others, last = dict.fromkeys(outline.sources)
    reason = f"Drafted from the {', '.join(others)}{' and ' * bool(others)}{last}."
    reason += " Check the prefix, which is a guess from earlier notes." * outline.component_is_guess
    if note_type and not dialect.typed_fence:
        return Draft(f"[{note_type}] {text}", reason)
    return Draft(text, reason, note_type)


def _sentences(outline: Outline, style: Style) -> list[str]:
    first, *rest = [_in_style(sentence, style) for sentence in outline.changes]
    if leading_verb(first):
        first = first[0].lower() + first[1:] if style.capital == "lower" else _capitalised(first)
    rest += filter(None, [outline.effect])
    return [f"{outline.component}: {first}" if outline.component else first, *map(_capitalised, rest)]


def _in_style(sentence: str, style: Style) -> str:
    verb = leading_verb(sentence)
    if style.tense == "free" and not (verb and verb.form == "gerund"):
        return sentence
    return in_tense(sentence, "past" if style.tense == "past" else "base")


def _capitalised(sentence: str) -> str:
    first = re.match(r"[a-z]+(?:['’]t)?(?=[ ,])", sentence)
    is_word = first and (is_english_word(first[0]) or leading_verb(sentence))
    return sentence[0].upper() + sentence[1:] if is_word else sentence
