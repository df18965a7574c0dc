"""Making a sentence of a title, in the project's words. The author's words stay, and gain only what grammar needs."""

import re

from bot.change.kinds import Kind
from bot.change.title import Title
from bot.drafting.opening import Opening
from bot.habits import traits
from bot.habits.retelling import Question
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.wording.sentence import TENSE_FORMS
from bot.text.english.grammar import has_finite_verb, main_clause
from bot.text.english.titles import FAULTS, in_tense, is_topic, leading_verb
from bot.text.english.verbs import cased_like, find_verb, inflect
from bot.text.english.words import is_english_word
from bot.text.sentences import split_sentences
from bot.text.shapes import key_of

_CLEARLY_MOST = 0.75
_CLEAR_LEAD = 3
# Verbs that mean the same before such an object. Only the first two of each may replace another.
_SYNONYMS = (
    (("add", "introduce", "implement"), re.compile("")),
    (("promote", "graduate"), re.compile("")),
    (("update", "bump", "upgrade"), re.compile(r" to v?\d")),
    (("fix", "fix", "prevent", "avoid"), re.compile(rf"^(?!.* from )(?:\S+ ){{0,3}}(?:{'|'.join(FAULTS)})(?:e?s)?\b")),
)
_COMPLAINT = re.compile(
    r"(?:\w(?<!\b(?:of|on|in)) (?:(?:crash|panic|hang|leak|fail|break)e?s|cannot|(?:is|are|does)(?: not|n't))|s fail) "
)
# With one of these, a clause may tell of the cure, or be a message that is quoted.
_CURE = re.compile(r"\b(?:now|longer|should|must|to|by|bug|issue|warning|message)\b|[,:#\"]| - |\. ")


def sentence_of(title: Title, kind: Kind, context: Context, opening: Opening) -> str:
    """Make a sentence of the title, in no particular tense. It says what a dropped `fix:` or prefix said."""
    text, retelling = title.text, context.habits.retelling
    if title.reverts:
        return text if opening.text.startswith("revert") else f'Revert "{text}"'
    rewords = not retelling.usually(Question.COPIES_WORDS, False)
    if not opening.has_type and not leading_verb(text):
        text = _with_verb(text, kind, context, rewords)
    place = "" if opening.text else "".join(title.components[-1:])
    if key_of(place) not in key_of(text) and retelling.usually(Question.TELLS_PREFIX, False, key_of(place)):
        # After another clause or place, "in" would seem to belong to that.
        is_simple = main_clause(text.split()) == text.split() and " in " not in text
        text = f"{text} in `{place}`" if is_simple else f"{text} (`{place}`)"
    return _with_usual_verb(text, context) if rewords else text


def _with_verb(text: str, kind: Kind, context: Context, rewords: bool) -> str:
    """Give a title with no verb the one that its kind implies. Alone, "crash on exit" would announce the crash."""
    lowered = _lowered(text, context)
    if kind is Kind.FIX and _COMPLAINT.search(" ".join(main_clause(text.split())) + " ") and not _CURE.search(text):
        return f"Fix a bug where {lowered}"
    if kind is Kind.FIX and is_topic(text):
        return f"Fix {lowered}"
    is_new = kind is Kind.FEATURE or text.lower().startswith("support for ")
    return f"Add {lowered}" if rewords and is_new and is_topic(text) else text


def _with_usual_verb(text: str, context: Context) -> str:
    first, _, rest = text.partition(" ")
    verb = leading_verb(text) if find_verb(first) else None
    if not verb:
        return text
    # A clause cannot be the verb's object.
    if verb.base == "fix" and has_finite_verb(main_clause(rest.split())) and not _CURE.search(rest):
        return f"{first} a bug where {rest}"
    for synonyms, meaning in _SYNONYMS:
        if verb.base in synonyms and meaning.search(rest):
            uses = context.habits.accepted.uses(traits.verb)
            usual = max(synonyms[:2], key=uses.__getitem__)
            if uses[usual] > _CLEAR_LEAD * (uses[verb.base] + 1):
                return f"{cased_like(first, inflect(usual, verb.form))} {rest}"
    return text


def in_house_style(sentence: str, context: Context, opening: str = "") -> str:
    """Put a sentence in the tense and the letter case that the project's notes have after this opening."""
    if form := TENSE_FORMS.get(_usual("tense", context)):
        sentence = in_tense(sentence, form)
    is_usual = {"upper": True, "lower": False}.get(
        _usual("capital", context), None if context.style.has_record else True
    )
    has_capital = context.habits.retelling.in_case(Question.CAPITAL, (bool(opening), sentence[:1].isupper()), is_usual)
    if has_capital is None:
        return sentence
    return capitalised(sentence) if has_capital else _lowered(sentence, context)


def with_ending(text: str, context: Context) -> str:
    """End the note as the project would. Where its notes end either way, the author's own full stop stays."""
    usual = _usual("final_period", context)
    has_stop = usual == "require" or (usual == "free" and context.pull.title.rstrip().endswith("."))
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
    if not first.istitle():
        return text
    is_word = leading_verb(text) or (is_english_word(first.lower()) and not _is_name(first, context))
    return text[0].lower() + text[1:] if is_word else text


def _is_name(word: str, context: Context) -> bool:
    term = context.habits.vocabulary.term(word)
    return term is not None and term.spelling == word


def _usual(key: str, context: Context) -> str:
    """Return the style that is enforced, or else what clearly most notes do, or else `free`."""
    choice = context.style[key]
    return choice.usual if choice.tally is None or choice.tally.share >= _CLEARLY_MOST else choice.value
