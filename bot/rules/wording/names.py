"""Names as the project writes them: as code, and in their own case."""

import re
from collections.abc import Iterator

from bot.model.text import Edit, Span
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, rule
from bot.rules.wording.backticks import unmarked_code
from bot.rules.wording.house import House
from bot.rules.wording.style import version_edits
from bot.text.english.words import is_english_word
from bot.text.escape import listed, replacements
from bot.text.markdown import covers
from bot.text.patterns import regex
from bot.text.prose import CODE, Word

_UNINTRODUCED = regex(
    rf"""\b(?:[A-Z][a-z]+ed|[Aa]dd|[Rr]emove|behind|via|by|with|using|when|to|of|in)\   # A verb or preposition,
    (?= {CODE}++\                                                                     # a name,
        (?:feature\ gate|flag|field|metric|environment\ variable|annotation|option)   # what it names,
        (?:[.,]|\Z|\ (?:to|for|in|from|on|is)\b) )                                    # and no further noun.
    """,
    re.VERBOSE,
)


@rule("code-format", Severity.WARNING, bad="Added --retries to the client.", good="Added `--retries` to the client.")
def code_format(note: Note, context: Context) -> Iterator[Problem]:
    """Flags, fields, paths, metrics, variables, feature gates, commands and versions are set as code.

    `style.terms` decides first, then the earlier notes, then the name's shape. What the project leaves plain stays so.
    """
    house = House.of(context)
    found = unmarked_code(note, house)
    waiting = _still_to_reword(note, house) if found else set()
    if found := [word for word in found if word.start not in waiting]:
        edits = tuple(Edit(word.start, word.end, f"`{_as_spelt(word, house)}`") for word in found)
        yield Problem(f"Put {listed(word.text for word in found)} in backticks.", fix=edits)


def _still_to_reword(note: Note, house: House) -> set[int]:
    """Where other rules have a change to make first, since none touches code."""
    substitutions = (span.start for _, span in house.style.substituted_phrases.find(note.prose))
    return {*substitutions, *(edit.start for edit in version_edits(note, house))}


def _as_spelt(word: Word, house: House) -> str:
    is_quoted = word.end - word.start > len(word.text)
    return word.text if is_quoted else house.style.term_phrases.get(word.text) or word.text


@rule(
    "term-spelling",
    Severity.WARNING,
    bad="Fixed a crash on freebsd.",
    good="Fixed a crash on FreeBSD.",
    given=Given(config="style: {terms: {FreeBSD: plain}}"),
)
def term_spelling(note: Note, context: Context) -> Iterator[Problem]:
    """A name is cased as in `style.terms`, or else as a clear majority of the earlier notes has it."""
    house = House.of(context)
    terms = list(house.style.term_phrases.find(note.prose))
    configured = [span for _, span in terms]
    wanted = [Edit(*span, term) for term, span in terms if note.is_english or not is_english_word(term.lower())]
    if note.is_english and context.history.notes:
        for word in note.own_words:
            is_learnt = word != note.prefix and not covers(configured, word.start)
            if is_learnt and (spelling := house.spelling(word.text)) != word.text:
                wanted.append(Edit(word.start, word.end, spelling))
    changed = [it for it in wanted if it.text != note.text[it.start : it.end]]
    if not changed:
        return
    code = [Span(word.start, word.end) for word in unmarked_code(note, house)]
    own = {word.start for word in note.own_words if not covers(code, word.start)}
    edits = tuple(it for it in sorted(changed) if it.start in own and _may_recase(note, it, house))
    if edits:
        yield Problem(f"This project writes {replacements(note.text, edits)}.", fix=edits)


def _may_recase(note: Note, edit: Edit, house: House) -> bool:
    before = note.prose[max(0, edit.start - 40) : edit.start].split(" ")
    option = before[-2] if len(before) > 1 and not before[-1] else ""
    is_argument = option.startswith("-") and option.replace("-", "").isalnum()
    is_verb = edit.start == note.start and note.verb
    return not (is_argument or is_verb or house.accepts(note.text[edit.start : edit.end]))


@rule("missing-article", None, bad="Added `--retries` flag.", good="Added the `--retries` flag.")
def missing_article(note: Note, context: Context) -> Iterator[Problem]:
    """A named flag, field, metric or feature gate takes "the"."""
    found = (match for match in _UNINTRODUCED.finditer(note.prose) if not covers(note.quotations, match.start()))
    # Past the opening verb, a word in -ed may be an adjective.
    edits = tuple(
        Edit.insert(it.end(), "the ") for it in found if it[0].islower() or (it.start() == note.start and note.verb)
    )
    if edits:
        yield Problem("Put `the` before the name.", fix=edits)
