"""Openings and pronouns that suit a pull request but not a changelog."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Problem, any_note, rule
from bot.rules.wording.sentence import TENSE_FORMS
from bot.text.english.grammar import has_finite_verb, inflected, opening_verb, verbs_in_step
from bot.text.english.verbs import find_verb, inflect
from bot.text.english.words import AUXILIARIES, SUBORDINATORS, is_english_word, word_set
from bot.text.patterns import regex

_THIS_PR = regex(r"\bthis (?:PR|pull request|commit|patch|MR)\b(?![-/'’])", re.IGNORECASE)
_THIS_OPENING = regex(r"this (?:(?:PR|pull request|commit|patch|change|MR) |(?=fixes |adds ))", re.IGNORECASE)
_NOW = regex(r"(?P<subject>[^,;:\n]{2,80}?) (?:will now|now) (?P<adverb>[a-z]+ly )?(?P<verb>[a-z]+)\b")
_PRONOUNS = word_set("we you it this")
_FIRST_PERSON = regex(r"(?:[Ww]e|I)(?:['’](?:ve|ll|re|m|d))?")
# What stands before a numeral, as in "Phase I".
_NUMBERED = regex(r"(?<!\S)[A-Z][a-z]* \Z")


@rule("this-pr", Severity.WARNING, bad="This PR adds a retry limit.", good="Added a retry limit.", about=any_note)
def this_pr(note: Note, context: Context) -> Iterator[Problem]:
    """A changelog's reader sees no pull request, so a note does not speak of one."""
    opening = _THIS_OPENING.match(note.sentence)
    verb = opening_verb(note.sentence[opening.end() :]) if opening else None
    if opening and verb and verb.form in ("third", "past"):
        first = note.start + opening.end()
        fix = Edit(note.start, first + 1, note.text[first].upper())
        yield Problem(f"Leave out `{opening[0].strip()}` and start with the verb.", fix=fix)
    elif mention := _THIS_PR.search(note.own_prose):
        yield Problem(f"Say what changes for users without `{mention[0]}`.", mention.start())


@rule("now-opening", None, bad="The server now retries.", good="Changed the server to retry.")
def now_opening(note: Note, context: Context) -> Iterator[Problem]:
    """A note opens with what was done, not with "X now does Y". The rewrite is only suggested."""
    form = TENSE_FORMS.get(context.style["tense"].value)
    match = _NOW.match(note.sentence) if form and note.is_english and not note.verb else None
    verb = find_verb(match["verb"]) if match else None
    if not (form and match and verb) or verb.form not in ("base", "third") or match["verb"] in AUXILIARIES:
        return
    subject = note.text[note.start :][: match.end("subject")]
    words, first = match["subject"].lower().split(), subject.split()[0]
    if has_finite_verb(words) or not SUBORDINATORS.isdisjoint(words) or words[0] in _PRONOUNS:
        return
    if first.istitle() and is_english_word(first.lower()) and first not in context.config.style.terms:
        subject = subject[0].lower() + subject[1:]
    at = note.start + match.start("verb")
    opening = Edit(note.start, at, f"{inflect('Change', form)} {subject} to {match['adverb'] or ''}")
    edits = inflected(verbs_in_step(note.prose, at, verb), "base")
    yield Problem("Consider opening with what was done.", suggestion=(opening, *edits))


@rule("first-person", Severity.SUGGESTION, bad="We added a retry limit.", good="Added a retry limit.", about=any_note)
def first_person(note: Note, context: Context) -> Iterator[Problem]:
    """A note speaks of the software, not of "we" or "I"."""
    for word, following in pairwise(note.own_words):
        is_numeral = word.text == "I" and _NUMBERED.search(note.before(word))
        if is_numeral or not _FIRST_PERSON.fullmatch(word.text) or not note.is_english:
            continue
        verb = opening_verb(note.sentence[following.start - note.start :]) if word == note.opening else None
        rewrite = Edit(word.start, following.start + 1, following.text[0].upper())
        message = f"Name what changed instead of `{word.text}`."
        yield Problem(message, word.start, suggestion=rewrite if verb and verb.form == "past" else ())
        return
