"""Names as the project writes them: as code, and in their own case."""

import re
from collections.abc import Iterator

from bot.model.text import Edit, Word
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, rule
from bot.rules.wording.backticks import unmarked_code
from bot.rules.wording.house import House
from bot.rules.wording.style import substitution_edits, version_edits
from bot.text.english.words import is_english_word
from bot.text.escape import listed, replacements
from bot.text.markdown import covers
from bot.text.patterns import regex
from bot.text.prose import CODE

_AFTER_FLAG = regex(r"(?<!\S)-+\w[\w-]* \Z")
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
    house = House(context)
    # No rule touches code, so a word waits until the others have made their changes to it.
    waiting = {edit.start for edit in substitution_edits(note, house) + version_edits(note, house)}
    if found := [word for word in unmarked_code(note, house) if word.start not in waiting]:
        edits = tuple(word.replaced(f"`{_as_spelt(word, house)}`") for word in found)
        yield Problem(f"Put {listed(word.text for word in found)} in backticks.", fix=edits)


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
    house = House(context)
    terms = list(house.style.term_phrases.find(note.own_prose))
    wanted = {word: term for term, word in terms if note.is_english or not is_english_word(term.lower())}
    if note.is_english and context.history.notes:
        configured = [word for _, word in terms]
        learnt = (word for word in note.own_words if word != note.prefix and not covers(configured, word.start))
        wanted |= {word: house.spelling(word.text) for word in learnt}
    edits = [word.replaced(new) for word, new in wanted.items() if new != word.text and _may_recase(word, note, house)]
    code = unmarked_code(note, house) if edits else []
    if edits := sorted(edit for edit in edits if not covers(code, edit.start)):
        yield Problem(f"This project writes {replacements(note.text, edits)}.", fix=tuple(edits))


def _may_recase(word: Word, note: Note, house: House) -> bool:
    """Tell whether the word may be a term: it is not a flag's argument, the opening verb, or accepted as it is."""
    is_verb = word.start == note.start and note.verb
    starts_word = any(each.start == word.start for each in note.own_words)
    return starts_word and not (is_verb or _AFTER_FLAG.search(note.before(word)) or house.accepts(word.text))


@rule("missing-article", None, bad="Added `--retries` flag.", good="Added the `--retries` flag.")
def missing_article(note: Note, context: Context) -> Iterator[Problem]:
    """A named flag, field, metric or feature gate takes "the"."""
    found = _UNINTRODUCED.finditer(note.own_prose)
    # Past the opening verb, a word in -ed may be an adjective.
    ends = (match.end() for match in found if match[0].islower() or (match.start() == note.start and note.verb))
    if edits := tuple(Edit.insert(end, "the ") for end in ends):
        yield Problem("Put `the` before the name.", fix=edits)
