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
from bot.text.english.grammar import has_finite_verb, opening_verb, parallel_verbs
from bot.text.english.verbs import find_verb, inflect
from bot.text.english.words import AUXILIARIES, SUBORDINATORS, is_english_word, word_set
from bot.text.markdown import covers
from bot.text.patterns import regex

_THIS_PR = regex(r"\bthis (?:PR|pull request|commit|patch|MR)\b(?![-/'’])", re.IGNORECASE)
_THIS_OPENING = regex(r"this (?:(?:PR|pull request|commit|patch|change|MR) |(?=fixes |adds ))", re.IGNORECASE)
_NOW = regex(r"(?P<subject>[^,;:\n]{2,80}?) (?:will now|now) (?P<adverb>[a-z]+ly )?(?P<verb>[a-z]+)\b")
_FIRST_PERSON = word_set("we we've we'll we're we'd I I've I'll I'm I'd")


@rule("this-pr", Severity.WARNING, bad="This PR adds a retry limit.", good="Added a retry limit.", about=any_note)
def this_pr(note: Note, context: Context) -> Iterator[Problem]:
    """A changelog's reader sees no pull request, so a note does not speak of one."""
    opening = _THIS_OPENING.match(note.sentence)
    verb = opening_verb(note.sentence[opening.end() :]) if opening else None
    if opening and verb and verb.form in ("third", "past"):
        first = note.start + opening.end()
        fix = Edit(note.start, first + 1, note.text[first].upper())
        yield Problem(f"Leave out `{opening[0].strip()}` and start with the verb.", fix=fix)
    elif mention := next((it for it in _THIS_PR.finditer(note.prose) if not covers(note.quotations, it.start())), None):
        yield Problem(f"Say what changes for users without `{mention[0]}`.", mention.start())


@rule("now-opening", None, bad="The server now retries.", good="Changed the server to retry.")
def now_opening(note: Note, context: Context) -> Iterator[Problem]:
    """A note opens with what was done, not with "X now does Y". The rewrite is only suggested."""
    form = TENSE_FORMS.get(context.style["tense"].value)
    match = _NOW.match(note.sentence) if form and note.is_english and not note.verb else None
    verb = find_verb(match["verb"]) if match else None
    if not form or not match or not verb or verb.form not in ("base", "third") or match["verb"] in AUXILIARIES:
        return
    subject = match["subject"].lower().split()
    if has_finite_verb(subject) or not SUBORDINATORS.isdisjoint(subject) or subject[0] in ("we", "you", "it", "this"):
        return
    at = note.start
    named = note.text[at : at + match.end("subject")]
    first = named.split()[0]
    if first.istitle() and is_english_word(first.lower()) and first not in context.config.style.terms:
        named = named[0].lower() + named[1:]
    opening = f"{inflect('Change', form)} {named} to {match['adverb'] or ''}{verb.base}"
    rest = at + match.start("verb")
    others = parallel_verbs(note.sentence[match.start("verb") :], verb)
    edits = [Edit(rest + word.start(), rest + word.end(), inflect(word[0], "base")) for word in others]
    yield Problem("Consider opening with what was done.", suggestion=(Edit(at, at + match.end(), opening), *edits))


@rule("first-person", Severity.SUGGESTION, bad="We added a retry limit.", good="Added a retry limit.", about=any_note)
def first_person(note: Note, context: Context) -> Iterator[Problem]:
    """A note speaks of the software, not of "we" or "I"."""
    for word, following in pairwise(note.own_words):
        if word.text.replace("’", "'").replace("We", "we") not in _FIRST_PERSON or not note.is_english:
            continue
        before = note.prose[max(0, word.start - 12) : word.start].split()[-1:]
        if word.text == "I" and before and before[0].istitle() and before[0].isalpha():
            continue  # A numeral, as in "Phase I".
        verb = opening_verb(note.sentence[following.start - note.start :]) if word == note.opening else None
        rewrite = Edit(word.start, following.start + 1, following.text[0].upper())
        message = f"Name what changed instead of `{word.text}`."
        yield Problem(message, word.start, suggestion=rewrite if verb and verb.form == "past" else ())
        return
