"""A note is a sentence: its tense, its first letter and its end."""

import re
from collections.abc import Iterator

from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.meaning import requires_action
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Problem, Written, rule
from bot.rules.wording.completeness import is_cut_off
from bot.rules.wording.house import House
from bot.text.english.grammar import (
    CHANGE_VERBS,
    is_noun_with_purpose,
    may_name_a_thing,
    opening_verb,
    parallel_verbs,
)
from bot.text.english.titles import USUAL_VERBS
from bot.text.english.verbs import Form, Verb, cased_like, find_verb, inflect
from bot.text.english.words import CONDITIONS, DETERMINERS, FUNCTION_WORDS, is_english_word, word_set
from bot.text.entry import split_entry
from bot.text.patterns import regex
from bot.text.prose import CODE, LINK, MARKUP, Word
from bot.text.sentences import ends_in_abbreviation, first_sentence, split_sentences, starts_after_stops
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
_LIST_ITEM = regex(r"\s*(?:[-*+•]|\d+[.)]|#+|\|)\s")


@rule("past-tense", Severity.WARNING, bad="Add a retry limit.", good="Added a retry limit.")
def past_tense(note: Note, context: Context) -> Iterator[Problem]:
    """The opening verb is in the tense of `style.tense`. A noun, as in "Support for X is ...", is left alone."""
    verb, word = note.verb, note.opening
    if not verb or not word or note.sentence[len(word.text) :].startswith(" #"):
        return
    tense = context.style["tense"]
    form = TENSE_FORMS.get(tense.value)
    if not form:
        return
    wanted = inflect(word.text, form)
    if wanted == word.text or verb.form == form or (verb.form == "base" and _instructs(note)):
        return
    # In "Nested groups", the word describes a thing and reports no deed.
    has_object = not DETERMINERS.isdisjoint(note.sentence.split()[1:2])
    may_describe = verb.form == "past" and verb.base not in CHANGE_VERBS and not has_object
    if may_describe and verb.base not in USUAL_VERBS:
        return
    verbs = dict(_verbs_in_step(note, verb, word))
    edits = tuple(Edit(each.start, each.end, inflect(each.text, form)) for each in verbs)
    # "Supported X" would read as a heading.
    if form == "past" and verb.base == "support" and not note.prose.startswith(" to ", word.end):
        if note.sentence.split()[2:3] == ["for"]:
            return  # As likely a noun, as in "Support matrix for X".
        wanted = cased_like(word.text, "added support for")
        edits = (Edit(word.start, word.end, wanted), *edits[1:])
    shown = {"upper": wanted.capitalize(), "lower": wanted.lower()}.get(context.style["capital"].value, wanted)
    message = f"Use the {_TENSE_NAMES[tense.value]}: `{shown}`, not `{word.text}`.{tense.because}"
    if " " in wanted or may_describe or not all(verbs.values()) or _may_mean_otherwise(note, verb, form):
        yield Problem(message, suggestion=edits)
    else:
        yield Problem(message, fix=edits)


def _may_mean_otherwise(note: Note, verb: Verb, form: Form) -> bool:
    """Tell whether the verb may name a thing, as in "Upgrade path for X", give an order, or say how things behave."""
    first, *rest = note.sentence.split()
    may_be_noun = verb.form == "gerund" or (
        may_name_a_thing(first) and (is_noun_with_purpose(rest) or _may_be_predicate(rest))
    )
    is_advice = verb.base in _MAY_INSTRUCT and (not note.prefix or "to" in rest)
    is_step = verb.base not in ("fix", "add") and _A_STEP.search(note.sentence)
    # "Returned an error if X is empty" can be taken for how things were before the change.
    is_behaviour = form == "past" and verb.base not in CHANGE_VERBS and not CONDITIONS.isdisjoint(rest)
    return may_be_noun or is_behaviour or (verb.form == "base" and bool(is_advice or is_step))


def _may_be_predicate(words: list[str]) -> bool:
    """Tell whether the second word may be a verb, as in "[Upgrade] guide covers Windows"."""
    verb = find_verb(words[1]) if len(words) > 2 and words[0] not in FUNCTION_WORDS else None
    return bool(verb and verb.form == "third" and words[2] not in ("for", "of", "in", "from", "and", "when"))


def _instructs(note: Note) -> bool:
    lead = note.text[: note.start]
    is_advice = requires_action(lead) or not _ADVICE_LABELS.isdisjoint(parts_of(lead))
    return is_advice or bool(_SPEAKS_TO_READER.search(note.sentence))


def _verbs_in_step(note: Note, verb: Verb, opening: Word) -> Iterator[tuple[Word, bool]]:
    """Find the opening verb and those that would sound wrong if it changed alone, and whether each is surely one."""
    # A later sentence in the base form may be an instruction, and "Allows ..." may describe what was added.
    later = starts_after_stops(note.prose) if verb.form == "third" else []
    for start in [opening.start, *(start for start in later if start > opening.start)]:
        sentence = first_sentence(note.prose, start)
        first, other = sentence.partition(" ")[0], opening_verb(sentence)
        if other and other.form == verb.form and (start == opening.start or other.base in _REPORTS_A_CHANGE):
            yield (opening if start == opening.start else Word(first, start, start + len(first))), True
            for joined, is_sure in parallel_verbs(sentence, other).items():
                yield Word(joined[0], start + joined.start(), start + joined.end()), is_sure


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
        wanted = word.text.capitalize()
        message, edit = f"Start with a capital letter.{capital.because}", Edit(word.start, word.end, wanted)
        may_be_package = not note.verb and _AFTER_A_PACKAGE.match(note.prose, word.end)
        yield Problem(message, suggestion=edit) if may_be_package else Problem(message, fix=edit)
    elif capital.value == "lower" and word.text[0].isupper() and note.verb:
        wanted = word.text.lower()
        yield Problem(f"Start in lower case.{capital.because}", fix=Edit(word.start, word.end, wanted))


def _is_ordinary(word: str, note: Note, context: Context) -> bool:
    is_program = word in _PROGRAMS or note.sentence[len(word) :].startswith(" -")
    return word.isalpha() and is_english_word(word) and not is_program and not House.of(context).is_name(word)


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
    if wanted.value == "forbid" and prose.endswith(".") and not ends_in_abbreviation(prose):
        if len(split_sentences(prose)) == 1 and _ends_open(prose[:-1], note.text):
            yield Problem(f"Leave out the final full stop.{wanted.because}", fix=Edit.delete(end - 1, end))
    elif wanted.value == "require" and _ends_open(prose, note.text) and not is_cut_off(note):
        # In "Fixed it. (#25)", the sentence ends before its reference or credit.
        if _AFTERWORD.search(prose[-_LONGEST_AFTERWORD:]):
            return
        if any(stop in note.text for stop in ".!?") and split_entry(note.text).text.endswith((".", "!", "?")):
            return
        yield Problem(f"End the note with a full stop.{wanted.because}", fix=Edit.insert(end, "."))


def _ends_open(prose: str, text: str) -> bool:
    """Whether the prose ends in a sentence with no closing punctuation."""
    _, newline, last_paragraph = prose.rpartition("\n\n")
    lines = last_paragraph.split("\n")
    if any(_LIST_ITEM.match(line) for line in lines[0 if newline else 1 :]) or lines[-1].lstrip().startswith("/"):
        return False
    last = prose.rstrip(")]\"'”’*_")[-1:]
    if prose.endswith(LINK):
        return text[len(prose) - 1] in ")>"
    return last.isalnum() or (last != "" and last in f"{CODE}{LINK}%+#(")
