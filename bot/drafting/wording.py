"""Making a sentence of a title, in the project's words. The author's words stay, and gain only what grammar needs."""

import re

from bot.change.kinds import Kind
from bot.change.title import Title
from bot.drafting.opening import Opening
from bot.habits import traits
from bot.habits.style import Choice
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.wording.sentence import TENSE_FORMS
from bot.text.english.grammar import main_clause
from bot.text.english.titles import FAULTS, in_tense, is_topic, leading_verb
from bot.text.english.verbs import cased_like, inflect
from bot.text.english.words import is_english_word
from bot.text.sentences import split_sentences
from bot.text.shapes import key_of

_CLEARLY_MOST = 0.7
_CLEAR_LEAD = 3
_IMPLIED_VERBS = {Kind.FIX: "Fix", Kind.FEATURE: "Add"}
# Verbs that mean the same as "add" or "fix", the second kind only before a fault.
_SYNONYM = re.compile(
    rf"(introduc)|(?:prevent|avoid)\w* (?!.* from )(?:\S+ ){{0,3}}(?:{'|'.join(FAULTS)})(?:e?s)?\b", re.I
)
_COMPLAINT = re.compile(
    r"(?:\w(?<!\b(?:of|on|in)) (?:(?:crash|panic|hang|leak|fail|break)e?s|cannot"
    r"|(?:is|are|does)(?: not|n't))|s fail) "
)
# With one of these, a clause may tell of the cure, or be a message that is quoted.
_CURE = re.compile(r"\b(?:now|longer|should|must|to|by|bug|issue|warning|message)\b|[,:#\"]| - |\. ")


def sentence_of(title: Title, kind: Kind, context: Context, opening: Opening) -> str:
    """Make a sentence of the title, in no particular tense. It says what a dropped `fix:` or prefix said."""
    text = title.text
    if title.reverts:
        return text if opening.text.startswith("revert") else f'Revert "{text}"'
    # Alone, "crash on exit" would announce the crash.
    verb = _IMPLIED_VERBS.get(Kind.FEATURE if text.lower().startswith("support for ") else kind)
    is_complaint = kind is Kind.FIX and _COMPLAINT.search(" ".join([*main_clause(text.split()), ""]))
    if is_complaint and not (opening.has_type or leading_verb(text) or _CURE.search(text)):
        text = f"Fix a bug where {_lowered(text, context)}"
    elif verb and not opening.has_type and is_topic(text):
        text = f"{verb} {_lowered(text, context)}"
    place = "" if opening.text else "".join(title.components[-1:])
    is_untold = key_of(place) not in key_of(text)
    if is_untold and context.habits.retelling.usually("tells prefix in the sentence", key_of(place), False):
        # After another clause or place, "in" would seem to belong to that.
        is_simple = main_clause(text.split()) == text.split() and " in " not in text
        text = f"{text} in `{place}`" if is_simple else f"{text} (`{place}`)"
    return _with_usual_verb(text, context)


def _with_usual_verb(text: str, context: Context) -> str:
    """Put the verb that the project's notes have in place of one that they hardly ever do."""
    first, _, rest = text.partition(" ")
    verb, synonym = leading_verb(text), _SYNONYM.match(text)
    if not (verb and synonym):
        return text
    usual, uses = "add" if synonym[1] else "fix", context.habits.accepted.uses(traits.verb)
    is_rare = uses[usual] > _CLEAR_LEAD * (uses[verb.base] + 1)
    return f"{cased_like(first, inflect(usual, verb.form))} {rest}" if is_rare else text


def in_house_style(sentence: str, context: Context, opening: str = "") -> str:
    """Put a sentence in the tense and the letter case that the project's notes have after this opening."""
    style = context.style
    if form := TENSE_FORMS.get(style["tense"].value):
        sentence = in_tense(sentence, form)
    case = _usual(style.capital_for(Note(opening + sentence)))
    if case == "upper" or (case == "free" and not style.has_record):
        return capitalised(sentence)
    return _lowered(sentence, context) if case == "lower" else sentence


def with_ending(text: str, context: Context) -> str:
    """End the note as the project would. Where its notes end either way, the author's own full stop stays."""
    usual = _usual(context.style["final_period"])
    has_stop = usual == "require" or (usual == "free" and context.pull.title.endswith("."))
    is_wanted = len(split_sentences(text)) > 1 or (has_stop and Note(text).is_english)
    return f"{text}." if is_wanted and text[-1] not in ".!?:" else text


def capitalised(sentence: str) -> str:
    """Give the sentence a capital, unless it opens with a name."""
    first = sentence.partition(" ")[0].rstrip(",")
    is_word = first.islower() and (is_english_word(first) or leading_verb(sentence) or first.endswith(("'t", "’t")))
    return sentence[0].upper() + sentence[1:] if is_word else sentence


def _lowered(text: str, context: Context) -> str:
    """Take the capital off the first word, unless it is a name."""
    first = text.partition(" ")[0]
    term = context.habits.vocabulary.term(first)
    is_word = leading_verb(text) or (is_english_word(first.lower()) and not (term and term.spelling == first))
    return text[0].lower() + text[1:] if is_word and first.istitle() else text


def _usual(choice: Choice) -> str:
    """Return the style that is enforced, or else what clearly most notes do, or else `free`."""
    return choice.usual if choice.tally is None or choice.tally.share >= _CLEARLY_MOST else choice.value
