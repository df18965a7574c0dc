"""A note is a sentence: its tense, its first letter and its end."""

import re
from collections.abc import Iterator
from itertools import takewhile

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
    main_clause,
    may_name_a_thing,
    opening_verb,
    parallel_verbs,
    words_of,
)
from bot.text.english.titles import USUAL_VERBS
from bot.text.english.verbs import Form, Verb, cased_like, find_verb, inflect
from bot.text.english.words import CONDITIONS, DETERMINERS, FUNCTION_WORDS, is_english_word, parts_of_speech, word_set
from bot.text.entry import split_entry
from bot.text.prose import CODE, LINK, MARKUP
from bot.text.sentences import ends_in_abbreviation, first_sentence, split_sentences, starts_after_stops
from bot.text.shapes import parts_of

TENSE_FORMS: dict[str, Form] = {"past": "past", "imperative": "base", "present": "third"}
_TENSE_NAMES = {"past": "past tense", "imperative": "imperative", "present": "present tense"}

_SPEAKS_TO_READER = re.compile(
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
_A_STEP = re.compile(r" (?:before|after|prior to) (?:re)?(?:start|install|deploy|runn|apply|roll)\w*ing\b")
_LOOSELY_JOINED = re.compile(r"(?:^\w+ or|;|\(and|\bbut|\band then) ([a-z]+) ")
# As in "requests is no longer needed" and "pandas 2.0 works".
_AFTER_A_PACKAGE = re.compile(r" v?\d+\.\d|(?<!ing)(?<!ion)(?<!\bit)(?<!this)(?<!there) (?:is|was|has|now [a-z]+s)\b")
# A role or a link on its own after the full stop, as in "Fixed it. :cve:`2024-1`".
_AFTER_THE_END = re.compile(rf"[a-z]{{3}}\.\s++[{CODE}{LINK}]++\Z")
_LONGEST_AFTERWORD = 200
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)]|#+|\|)\s")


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
    if verb.form == "past" and verb.base not in USUAL_VERBS and _may_open_a_noun(note, verb):
        return
    edits = tuple(Edit(at, at + len(it), inflect(it, form)) for at, it in _verbs_in_step(note, verb, word.text))
    # "Supported X" would read as a heading.
    if form == "past" and verb.base == "support" and not note.prose.startswith(" to ", word.end):
        if note.sentence.split()[2:3] == ["for"]:
            return  # As likely a noun, as in "Support matrix for X".
        wanted = cased_like(word.text, "added support for")
        edits = (Edit(word.start, word.end, wanted), *edits[1:])
    shown = {"upper": wanted.capitalize(), "lower": wanted.lower()}.get(context.style["capital"].value, wanted)
    message = f"Use the {_TENSE_NAMES[tense.value]}: `{shown}`, not `{word.text}`.{tense.because}"
    may_instruct = verb.form == "base" and verb.base in _MAY_INSTRUCT and (not note.prefix or " to " in note.sentence)
    may_instruct |= verb.form == "base" and verb.base not in ("fix", "add") and bool(_A_STEP.search(note.sentence))
    # "Returned an error if X is empty" can be taken for how things were before the change.
    may_turn = form == "past" and verb.base not in CHANGE_VERBS and CONDITIONS.intersection(note.sentence.split())
    is_reworded = " " in wanted
    if may_instruct or may_turn or is_reworded or _may_open_a_noun(note, verb) or _leaves_a_verb(note, verb, edits):
        yield Problem(message, suggestion=edits)
    else:
        yield Problem(message, fix=edits)


def _may_open_a_noun(note: Note, verb: Verb) -> bool:
    """Whether the verb may as well name a thing, as in "Removing X", "Nested groups" and "Upgrade path for X"."""
    first, *rest = note.sentence.split()
    if may_name_a_thing(first) and is_noun_with_purpose(rest):
        return True
    has_object = "".join(rest[:1]) in DETERMINERS
    return verb.form == "gerund" or (verb.form == "past" and verb.base not in CHANGE_VERBS and not has_object)


def _leaves_a_verb(note: Note, verb: Verb, edits: tuple[Edit, ...]) -> bool:
    """Whether the edits pass over what may be a second verb, as in "Add or remove" and "Add X; drop Y"."""
    edited = {edit.start - note.start for edit in edits}
    later = [(it.start(1), it[1]) for it in _LOOSELY_JOINED.finditer(note.sentence)]
    # After "to", or in another clause, "and" joins other verbs than the opening one.
    clause = list(takewhile(lambda it: it[0] != "to" and main_clause([it[0]]), words_of(note.sentence)))
    for before, joint, word, after in zip(clause, clause[1:], clause[2:], clause[3:], strict=False):
        # As in "Fix copy and move constructors".
        is_listed = before.start() > 0 and (before[0] in USUAL_VERBS or parts_of_speech(before[0]) == {"verb"})
        if joint[0] == "and" and after[0] not in FUNCTION_WORDS and not is_listed:
            later.append((word.start(), word[0]))
    others = (find_verb(word) for at, word in later if at not in edited and word.islower())
    return any(it and it.form == verb.form and (it.base in CHANGE_VERBS or it.base == "keep") for it in others)


def _instructs(note: Note) -> bool:
    lead = note.text[: note.start]
    is_advice = requires_action(lead) or not _ADVICE_LABELS.isdisjoint(parts_of(lead))
    return is_advice or bool(_SPEAKS_TO_READER.search(note.sentence))


def _verbs_in_step(note: Note, verb: Verb, word: str) -> Iterator[tuple[int, str]]:
    """The opening verb, and those that would sound wrong if it changed alone."""
    yield note.start, word
    yield from ((note.start + it.start(), it[0]) for it in parallel_verbs(note.sentence, verb))
    # A later sentence in the base form may be an instruction, and "Allows ..." may describe what was added.
    if verb.form != "third":
        return
    for start in starts_after_stops(note.prose):
        sentence = first_sentence(note.prose, start)
        first = sentence.partition(" ")[0]
        other = opening_verb(sentence) if start > note.start and first.isalpha() and first.istitle() else None
        if other and other.form == "third" and other.base in CHANGE_VERBS - word_set("allow enable support use"):
            yield start, first
            yield from ((start + it.start(), it[0]) for it in parallel_verbs(sentence, other))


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
    wanted, prose = context.style["final_period"], note.prose.rstrip(MARKUP + " \t\n")
    end = len(prose)
    if not note.is_english or len(prose[note.start :].split()) < 2:
        return
    if wanted.value == "forbid" and prose.endswith(".") and not ends_in_abbreviation(prose):
        if len(split_sentences(prose)) == 1 and _ends_open(prose[:-1], note.text):
            yield Problem(f"Leave out the final full stop.{wanted.because}", fix=Edit.delete(end - 1, end))
    elif wanted.value == "require" and _ends_open(prose, note.text) and not is_cut_off(note):
        # In "Fixed it. (#25)", the sentence ends before its reference or credit.
        if _AFTER_THE_END.search(prose[-_LONGEST_AFTERWORD:]):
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
