"""Putting an outline in the project's form. Beyond what its rules require, only its own habits change a word."""

from bot.change.kinds import Kind, kind_named, type_for
from bot.drafting.evidence import Evidence
from bot.drafting.filing import filed_kind
from bot.drafting.outlines import Outline
from bot.habits.retelling import opened
from bot.habits.traits import PREFIX_FORMS
from bot.model.verdict import Draft
from bot.notes.note import Note
from bot.rules.wording.sentence import TENSE_FORMS
from bot.settings.dialect import Dialect
from bot.settings.style import Style
from bot.text.english.grammar import CHANGE_VERBS
from bot.text.english.titles import NEGATED, USUAL_VERBS, in_tense, leading_verb
from bot.text.english.words import CONDITIONS, DETERMINERS, is_english_word, word_set
from bot.text.sentences import series

# What a program does as it runs. In the past tense, these would seem to tell how it behaved before the change.
_BEHAVIOUR = word_set("return throw raise fail reject warn error exit panic")
_CLEARLY_MOST = 0.75


def written(outline: Outline, evidence: Evidence) -> Draft:
    """The outline as a note in the project's dialect and style."""
    dialect, opening = evidence.context.config.dialect, _opening(outline, evidence)
    style = _style(evidence, opening + outline.changes[0])
    note_type = _note_type(outline, evidence)
    sentences = _sentences(outline, style)
    sentences[0] = opening + sentences[0]
    if outline.instruction and (note_type or style.prefixes):
        # The type or the prefix must come first.
        sentences.append(f"Action required: {outline.instruction}")
    elif outline.instruction:
        sentences = [f"ACTION REQUIRED: {sentences[0]}", *sentences[1:], _capitalised(outline.instruction)]
    text = ". ".join(sentence.rstrip(".") for sentence in sentences)
    if len(sentences) > 1 or (_has_full_stop(style, evidence) and text[-1] not in "!?:" and Note(text).is_english):
        text += "."
    reason = f"Drafted from the {series(dict.fromkeys(outline.sources))}."
    if outline.component_is_guess:
        reason += " Check the prefix, which is a guess from earlier notes."
    if note_type and evidence.retelling and outline.kind not in (Kind.FIX, Kind.FEATURE):
        reason += " Check the type, which is a guess from past changes."
    if outline.left_out:
        reason += f' The diff also shows this, which users may want to know: "{outline.left_out}."'
    if outline.kind is Kind.BREAKING and not outline.instruction:
        reason += " This may break an upgrade, so say what users must do."
    elif not outline.left_out and evidence.retelling and evidence.may_say_more and outline.sources == ("title",):
        reason += " This project's notes usually say more than the title, so add what changes for users."
    if note_type and not dialect.typed_fence:
        return Draft(f"[{note_type}] {text}", reason)
    return Draft(text, reason, note_type)


def in_house_style(text: str, evidence: Evidence) -> str:
    """Another writer's sentence in the project's tense and case, if it opens with a verb of change."""
    verb = leading_verb(text)
    if not verb or verb.base not in CHANGE_VERBS:
        return text
    return _sentences(Outline((text,), ()), _style(evidence))[0]


def _note_type(outline: Outline, evidence: Evidence) -> str | None:
    """The type on the fence or in the opening tag, where notes have one."""
    dialect, past = evidence.context.config.dialect, evidence.context.past
    if dialect.types:
        return filed_kind(evidence, dialect.types) or type_for(outline.kind, dialect)
    if evidence.retelling and evidence.retelling.has_tags:
        tags = list(filter(None, (opened(change.note or "").tag for change in past.noted)))
    elif not evidence.retelling and evidence.context.style["type_tag"].usual == "require":
        tags = [tag.strip("[]") for tag in evidence.context.style.tags]
    else:
        return None
    return filed_kind(evidence, tags) or type_for(outline.kind, Dialect.model_construct(types=tuple(tags)))


def _opening(outline: Outline, evidence: Evidence) -> str:
    """What stands before the sentence: a commit type with its scope, or else a breaking mark and a prefix."""
    style = evidence.context.style
    if name := _commit_type(outline, evidence):
        scope = f"({outline.component})" if outline.component not in (None, name) else ""
        return f"{name}{scope}{'!' if evidence.title.breaking and name != 'breaking' else ''}: "
    parts = []
    mark = style["breaking_mark"].usual
    if (
        evidence.kind is Kind.BREAKING
        and not outline.instruction
        and mark not in ("free", "!")
        and "action" not in mark.lower()
    ):
        parts.append(mark)
    if outline.component and evidence.retelling and evidence.retelling.brackets:
        parts.append(evidence.retelling.brackets.format(outline.component))
    elif outline.component:
        markup = style["prefix_markup"].usual if evidence.retelling else "free"
        parts.append(PREFIX_FORMS.get(markup, "{}:").format(outline.component))
    return "".join(f"{part} " for part in parts)


def _commit_type(outline: Outline, evidence: Evidence) -> str | None:
    """Where notes have commit types: the author's, or else the usual one for this kind of change."""
    style, retelling = evidence.context.style, evidence.retelling
    is_usual = retelling.has_commit_types if retelling else style["commit_type"].usual == "require"
    if evidence.title.types and (is_usual or (retelling and retelling.keeps_types)):
        return evidence.title.types[0]
    if not is_usual or outline.kind is Kind.OTHER:
        return None
    return next((name for name in style.commit_types if kind_named([name]) is outline.kind), None)


def _has_full_stop(style: Style, evidence: Evidence) -> bool:
    """Where the project allows both endings, an author's own full stop stays."""
    title = evidence.context.pull.title.rstrip()
    is_typed = title.endswith(".") and not title.endswith("..")
    return style.final_period == "require" or (is_typed and evidence.context.style["final_period"].value == "free")


def _style(evidence: Evidence, start: str = "") -> Style:
    """The style that is enforced and, where that leaves a choice, what clearly most notes with such a start do."""
    context = evidence.context
    chosen = {}
    for key in ("tense", "capital", "final_period"):
        choice = context.style[key]
        is_clear = choice.tally is None or choice.tally.share >= _CLEARLY_MOST
        chosen[key] = choice.usual if is_clear else choice.value
    if evidence.retelling and not evidence.retelling.changes_case(after_prefix=bool(opened(start).prefix)):
        chosen["capital"] = context.style.capital_for(Note(start)).value
    if chosen["capital"] == "free" and not context.style.has_record:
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
    # "Nested groups" is a topic, and not a thing that was done.
    has_object = not DETERMINERS.isdisjoint(sentence.split()[1:2])
    if verb and verb.form == "past" and verb.base not in USUAL_VERBS and not has_object:
        return sentence
    if style.tense == "past" and verb:
        first, _, rest = sentence.partition(" ")
        # "Supported X" would not say that this is new.
        if verb.base == "support" and first.lower().startswith("support") and verb.form != "past":
            return in_tense(f"Add support {'' if rest.startswith(('for ', 'to ')) else 'for '}{rest}", "past")
        is_conditional = verb.base in _BEHAVIOUR and not CONDITIONS.isdisjoint(rest.split())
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
