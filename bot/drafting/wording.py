"""Putting an outline in the project's form. Beyond what its rules require, only its own habits change a word."""

from bot.change.kinds import Kind, kind_named, type_for
from bot.drafting.evidence import Evidence
from bot.drafting.filing import filed_kind
from bot.drafting.outlines import Outline
from bot.history.retelling import Edit, opened
from bot.model.verdict import Draft
from bot.rules.wording.sentence import TENSE_FORMS
from bot.settings.style import Style
from bot.text.english.grammar import CHANGE_VERBS
from bot.text.english.titles import NEGATED, in_tense, leading_verb
from bot.text.english.words import is_english_word, word_set
from bot.text.sentences import series

# What a program does as it runs. In the past tense, these would seem to tell how it behaved before the change.
_BEHAVIOUR = word_set("return throw raise fail reject warn error exit panic")
_CONDITIONS = word_set("if when unless whenever")


def written(outline: Outline, evidence: Evidence) -> Draft:
    """The outline as a note in the project's dialect and style."""
    dialect, style = evidence.context.config.dialect, _style(evidence)
    note_type = _note_type(outline, evidence)
    sentences = _sentences(outline, style)
    sentences[0] = _opening(outline, evidence) + sentences[0]
    if outline.instruction and (note_type or style.prefixes):
        # The type or the prefix must come first.
        sentences.append(f"Action required: {outline.instruction}")
    elif outline.instruction:
        sentences = [f"ACTION REQUIRED: {sentences[0]}", *sentences[1:], _capitalised(outline.instruction)]
    text = ". ".join(sentence.rstrip(".") for sentence in sentences)
    # Whether a full stop is required is for the rules, which know the language too.
    is_usual = style.final_period == "free" and evidence.retelling and evidence.retelling.has_full_stops
    if len(sentences) > 1 or (is_usual and text[-1] not in "!?"):
        text += "."
    reason = f"Drafted from the {series(dict.fromkeys(outline.sources))}."
    if outline.component_is_guess:
        reason += " Check the prefix, which is a guess from earlier notes."
    if outline.kind is Kind.BREAKING and not outline.instruction:
        reason += " This may break an upgrade, so say what users must do."
    if note_type and not dialect.typed_fence:
        return Draft(f"[{note_type}] {text}", reason)
    return Draft(text, reason, note_type)


def _note_type(outline: Outline, evidence: Evidence) -> str | None:
    """The type on the fence or in the opening tag, where notes have one."""
    dialect, past = evidence.context.config.dialect, evidence.context.past
    if dialect.types:
        return filed_kind(evidence, dialect.types) or type_for(outline.kind, dialect)
    if evidence.retelling and evidence.retelling.has_tags:
        return filed_kind(evidence, {opened(change.note or "").tag for change in past.noted})
    return None


def _opening(outline: Outline, evidence: Evidence) -> str:
    """The prefix with its colon, and the commit type where notes have one."""
    if not (evidence.retelling and evidence.retelling.has_commit_types and (name := _commit_type(outline, evidence))):
        return f"{outline.component}: " if outline.component else ""
    scope = f"({outline.component})" if outline.component not in (None, name) else ""
    mark = "!" if evidence.title.breaking and name != "breaking" else ""
    return f"{name}{scope}{mark}: "


def _commit_type(outline: Outline, evidence: Evidence) -> str | None:
    """The author's, or else the one that past notes have for this kind of change."""
    if evidence.title.types:
        return evidence.title.types[0]
    used = (opened(change.note or "").type for change in evidence.context.past.noted)
    return next((name for name in used if outline.kind is not Kind.OTHER and kind_named([name]) is outline.kind), None)


def _style(evidence: Evidence) -> Style:
    """The style that is enforced and, where that leaves a choice, what the project usually does to a title."""
    context, retelling = evidence.context, evidence.retelling
    chosen = {key: context.style[key].value for key in ("tense", "capital", "final_period")}
    for key, edits in _STYLE_EDITS.items():
        if chosen[key] == "free" and retelling:
            chosen[key] = next((value for value, edit in edits.items() if retelling.makes(edit)), "free")
        elif chosen[key] == "free":
            chosen[key] = context.style[key].usual
    if chosen["capital"] == "free" and not retelling:
        chosen["capital"] = "upper"
    return context.config.style.model_copy(update=chosen)


def _sentences(outline: Outline, style: Style) -> list[str]:
    first, *rest = [_in_style(sentence, style) for sentence in outline.changes]
    if style.capital == "upper":
        first = _capitalised(first)
    elif style.capital == "lower":
        first = _lowered(first)
    return [first, *map(_capitalised, filter(None, [*rest, outline.effect]))]


def _in_style(sentence: str, style: Style) -> str:
    verb = leading_verb(sentence)
    if style.tense == "free" or not (verb or NEGATED.match(sentence)):
        return sentence
    if style.tense == "past" and verb:
        first, _, rest = sentence.partition(" ")
        # "Supported X" would not say that this is new.
        if verb.base == "support" and first.lower().startswith("support") and verb.form != "past":
            return in_tense(f"Add support {'' if rest.startswith(('for ', 'to ')) else 'for '}{rest}", "past")
        is_conditional = verb.base in _BEHAVIOUR and not _CONDITIONS.isdisjoint(rest.split())
        if verb.form != "past" and (is_conditional or (verb.form == "third" and verb.base not in CHANGE_VERBS)):
            return f"Now {_lowered(in_tense(sentence, 'third'))}"
    return in_tense(sentence, TENSE_FORMS[style.tense])


def _capitalised(sentence: str) -> str:
    """The sentence with a capital, unless it opens with a name."""
    first = sentence.partition(" ")[0].rstrip(",")
    is_word = first.islower() and (is_english_word(first) or leading_verb(sentence) or first.endswith(("'t", "’t")))
    return sentence[0].upper() + sentence[1:] if is_word else sentence


def _lowered(sentence: str) -> str:
    """The sentence without its capital, if it opens with a verb, which cannot be a name."""
    return sentence[0].lower() + sentence[1:] if leading_verb(sentence) or NEGATED.match(sentence) else sentence


_STYLE_EDITS: dict[str, dict[str, Edit]] = {
    "tense": {
        "past": lambda title: in_tense(title.text, "past"),
        "imperative": lambda title: in_tense(title.text, "base"),
    },
    "capital": {
        "upper": lambda title: _capitalised(title.text),
        "lower": lambda title: _lowered(title.text),
    },
}
