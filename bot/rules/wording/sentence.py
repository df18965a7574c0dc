"""A note is a sentence: its tense, its first letter and its end."""

import re
from collections.abc import Iterator

from bot.model.text import Edit, Word
from bot.model.verdict import Severity
from bot.notes.meaning import requires_action
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Problem, Written, rule
from bot.rules.wording.completeness import is_cut_off
from bot.rules.wording.house import House
from bot.text.english.grammar import (
    CHANGE_VERBS,
    USUAL_VERBS,
    inflected,
    is_noun_with_purpose,
    may_be_noun,
    opening_verb,
    verbs_in_step,
)
from bot.text.english.verbs import Form, Verb, cased_like, form_of, inflect
from bot.text.english.words import CONDITIONS, DETERMINERS, FUNCTION_WORDS, SUBORDINATORS, is_english_word, word_set
from bot.text.entry import split_entry
from bot.text.patterns import regex
from bot.text.prose import CODE, LINK, MARKUP
from bot.text.sentences import first_sentence, split_sentences
from bot.text.shapes import parts_of

TENSE_FORMS: dict[str, Form] = {"past": "past", "imperative": "base", "present": "third"}
_TENSE_NAMES = {"past": "past tense", "imperative": "imperative", "present": "present tense"}

_SPEAKS_TO_READER = regex(
    r"""\b(?: you | your | please | instead(?!\ of) | (?:before|after|when|prior\ to)\ (?:upgrading|updating) )\b
      | ^make\ sure
      | ^\w+\ (?:it\ |this\ )?(?:with|by|using|via)\   # "Enable it with ..."
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ADVICE_LABELS = word_set(
    "note notes warning caution important tip hint workaround migration upgrading action deprecated usage todo"
)
# Programs that are also words.
_PROGRAMS = word_set("go make curl git helm cargo yarn pip apt brew bash tar ping diff cat sed")
# "Use X to ..." may report a change or tell the reader what to do.
_MAY_INSTRUCT = word_set("use run pass specify install configure call contact visit read refer follow check restart")
_REPORTS_A_CHANGE = CHANGE_VERBS - word_set("allow enable support use")
_A_STEP = regex(r" (?:before|after|prior to) (?:re)?(?:start|install|deploy|runn|apply|roll)\w*ing\b")
# As in "requests is no longer needed" and "pandas 2.0 works".
_AFTER_A_PACKAGE = regex(r" v?\d+\.\d|(?<!ing)(?<!ion)(?<!\bit)(?<!this)(?<!there) (?:is|was|has|now [a-z]+s)\b")
# What may follow a note's last sentence: references, roles, links and credits.
_AFTERWORD = regex(rf"(?<!\.[ge])[.!?](?:[\s,()\[\]*{CODE}{LINK}]|[#@][\w-]+|:\w+:|\b(?:and|by)\b)++\Z")
_LONGEST_AFTERWORD = 400
_LIST_OR_COMMAND = regex(r"\n[ \t]*+(?:(?:[-*+•]|\d+[.)]|#+|\|)[ \t]|/.*\Z)")
_STOP = regex(r"(?<!\b[ei]\.[ge])[.!?]\s+")
_OPEN_END = regex(rf"(?:[^\W_]|[{CODE}{LINK}%+#(])[)\]\"'”’*_]*\Z")
_ABBREVIATION = regex(r"(?i)(?:(?<![^ (])(?:e\.g|i\.e|vs|cf|etc|inc)|\.)\.\Z")
# As in "[Upgrade] guide covers Windows", where a preposition would show "covers" to be a noun.
_NO_OBJECT = word_set("for of in from and when")


@rule("past-tense", Severity.WARNING, bad="Add a retry limit.", good="Added a retry limit.")
def past_tense(note: Note, context: Context) -> Iterator[Problem]:
    """The opening verb is in the tense of `style.tense`. A noun, as in "Support for X is ...", is left alone."""
    verb, word = note.verb, note.opening
    if not verb or not word or note.after(word).startswith(" #"):
        return
    tense, rest = context.style["tense"], note.sentence.split()[1:]
    form = TENSE_FORMS.get(tense.value, verb.form)
    wanted = inflect(word.text, form)
    # In "Nested groups", the word describes a thing and reports no deed.
    may_describe = verb.form == "past" and verb.base not in CHANGE_VERBS and DETERMINERS.isdisjoint(rest[:1])
    is_no_deed = (may_describe and verb.base not in USUAL_VERBS) or (verb.form == "base" and _instructs(note))
    if wanted == word.text or verb.form == form or is_no_deed:
        return
    verbs = _verbs_in_step(note, verb)
    edits = inflected(verbs, form)
    # "Supported X" would read as a heading.
    if form == "past" and verb.base == "support" and rest[:1] != ["to"]:
        if rest[1:2] == ["for"]:
            return  # As likely a noun, as in "Support matrix for X".
        wanted = cased_like(word.text, "added support for")
        edits = (word.replaced(wanted), *edits[1:])
    shown = {"upper": wanted.capitalize(), "lower": wanted.lower()}.get(context.style["capital"].value, wanted)
    message = f"Use the {_TENSE_NAMES[tense.value]}: `{shown}`, not `{word.text}`.{tense.because}"
    is_doubtful = " " in wanted or may_describe or not all(verbs.values()) or _may_mean_otherwise(note, verb, form)
    yield Problem(message, suggestion=edits) if is_doubtful else Problem(message, fix=edits)


def _may_mean_otherwise(note: Note, verb: Verb, form: Form) -> bool:
    """Tell whether the verb may name a thing, as in "Upgrade path for X", give an order, or say how things behave."""
    first, rest = verb.inflect(verb.form), note.sentence.split()[1:]
    # As in "[Update] checks run once a day".
    agreeing = "base" if SUBORDINATORS.intersection(rest[2:3]) and rest[0].endswith("s") else "third"
    has_predicate = len(rest) > 2 and rest[0] not in FUNCTION_WORDS and form_of(rest[1]) == agreeing
    is_subject = is_noun_with_purpose(rest) or (has_predicate and rest[2] not in _NO_OBJECT)
    is_noun = verb.form == "gerund" or (is_subject and may_be_noun(first, "base"))
    is_advice = first in _MAY_INSTRUCT and (not note.prefix or "to" in rest)
    is_step = verb.form == "base" and first not in ("fix", "add") and _A_STEP.search(note.sentence)
    # "Returned an error if X is empty" can be taken for how things were before the change.
    is_behaviour = form == "past" and verb.base not in CHANGE_VERBS and not CONDITIONS.isdisjoint(rest)
    return bool(is_noun or is_behaviour or is_advice or is_step)


def _instructs(note: Note) -> bool:
    lead = note.text[: note.start]
    is_advice = requires_action(lead) or not _ADVICE_LABELS.isdisjoint(parts_of(lead))
    return is_advice or bool(_SPEAKS_TO_READER.search(note.sentence))


def _verbs_in_step(note: Note, verb: Verb) -> dict[Word, bool]:
    """Find the opening verb and those that would sound wrong if it changed alone, and whether each is surely one."""
    verbs = verbs_in_step(note.prose, note.start, verb)
    # A later sentence in the base form may be an instruction, and "Allows ..." may describe what was added.
    for stop in _STOP.finditer(note.prose, note.start) if verb.form == "third" else ():
        other = opening_verb(first_sentence(note.prose, stop.end()))
        if other and other.form == "third" and other.base in _REPORTS_A_CHANGE:
            verbs |= verbs_in_step(note.prose, stop.end(), other)
    return verbs


@rule(
    "capital-letter",
    Severity.WARNING,
    bad="server: fixed a crash.",
    good="server: Fixed a crash.",
    not_for=Written.AS_TYPED_TITLE,
)
def capital_letter(note: Note, context: Context) -> Iterator[Problem]:
    """The first word has the case of `style.capital`, also after a `component:` prefix. A name keeps its own case."""
    word = note.opening
    if not word or not note.is_english:
        return
    capital = context.style["capital"]
    # Counting the notes that are like this one takes time, and matters only where there would be a finding.
    if word.text[0].isupper() != (capital.value == "upper"):
        capital = context.style.capital_for(note)
    if capital.value == "upper" and word.text.islower() and (note.verb or _is_ordinary(word.text, note, context)):
        message, edit = f"Start with a capital letter.{capital.because}", word.replaced(word.text.capitalize())
        may_be_package = not note.verb and _AFTER_A_PACKAGE.match(note.prose, word.end)
        yield Problem(message, suggestion=edit) if may_be_package else Problem(message, fix=edit)
    elif capital.value == "lower" and word.text[0].isupper() and note.verb:
        yield Problem(f"Start in lower case.{capital.because}", fix=word.replaced(word.text.lower()))


def _is_ordinary(word: str, note: Note, context: Context) -> bool:
    is_program = word in _PROGRAMS or note.sentence[len(word) :].startswith(" -")
    return word.isalpha() and is_english_word(word) and not is_program and not House(context).is_name(word)


@rule(
    "final-period",
    Severity.WARNING,
    bad="Fixed a crash on exit",
    good="Fixed a crash on exit.",
    not_for=Written.AS_TITLE | Written.BEFORE_REFERENCES,
)
def final_period(note: Note, context: Context) -> Iterator[Problem]:
    """A note ends as `style.final_period` says. One that ends in a list, a code block or a bare URL is left alone."""
    # A tag such as `<Shell>` is a word that another rule has yet to set as code, so only comments are passed over.
    wanted, prose = context.style["final_period"], note.prose.rstrip()
    while prose.endswith(MARKUP) and note.text.endswith("-->", 0, len(prose)):
        prose = prose.rstrip(MARKUP).rstrip()
    end = len(prose)
    if not note.is_english or len(prose[note.start :].split()) < 2:
        return
    if wanted.value == "forbid" and prose.endswith(".") and not _ABBREVIATION.search(prose):
        if len(split_sentences(prose)) == 1 and _ends_open(prose[:-1], note.text):
            yield Problem(f"Leave out the final full stop.{wanted.because}", fix=Edit.delete(end - 1, end))
    elif wanted.value == "require" and _ends_open(prose, note.text) and not is_cut_off(note):
        # In "Fixed it. (#25)", the sentence ends before its reference or credit.
        words = split_entry(note.text).text if any(stop in note.text for stop in ".!?") else ""
        if not (_AFTERWORD.search(prose[-_LONGEST_AFTERWORD:]) or words.endswith((".", "!", "?"))):
            yield Problem(f"End the note with a full stop.{wanted.because}", fix=Edit.insert(end, "."))


def _ends_open(prose: str, text: str) -> bool:
    """Tell whether the prose ends in a sentence with no closing punctuation."""
    if _LIST_OR_COMMAND.search(prose, prose.rfind("\n\n") + 1) or prose.lstrip().startswith("/"):
        return False
    if prose.endswith(LINK):
        return text[len(prose) - 1] in ")>"
    return bool(_OPEN_END.search(prose[-40:]))
