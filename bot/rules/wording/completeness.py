"""Notes that tell a user nothing, too much, or not all that they meant to."""

import re
from collections.abc import Iterator

from pydantic import Field

from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, any_note, rule
from bot.settings.section import Section
from bot.text.english.words import FUNCTION_WORDS, word_set
from bot.text.patterns import regex
from bot.text.prose import CODE, LINK, OUTPUT
from bot.text.references import TICKET

_CUT_OFF = regex(
    r"""(?: (?<!\S) (?:an?|the|and|or|but|because|which|whose|if|when|than|its|their|of|via|such|whether)
          | [,(]
          | (?<![\w:]) \w*+ :   # A colon, but not the one that closes an emoji.
        )\Z""",
    re.VERBOSE,
)
_SAYS_NOTHING = FUNCTION_WORDS | word_set(
    "fix fixes fixed fixing update updates updated change changes changed improve improves improved improvement "
    "improvements add adds added address addressed resolve resolves resolved close closes closed clean cleaned cleanup "
    "cleanups up refactor refactored refactoring tweak tweaks tweaked made make bug bugs bugfix bugfixes issue issues "
    "problem problems error errors thing things stuff code feature features minor small various misc miscellaneous "
    "few general new other see pr pull request title description above details more yes ticket review comments"
)
_REFERENCE = regex(rf"(?<![\w./-])(?:[\w./-]*+#\d+|GH-\d+|{TICKET})|{LINK}+")
_ASKS_FOR_A_NOTE = regex(r"(?:enter|write|add) your (?:\w+ )?release[ -]note|just write \W?NONE", re.IGNORECASE)
_SHORTEST_TEMPLATE_LINE = 25


def is_cut_off(note: Note) -> bool:
    return bool(_CUT_OFF.search(note.prose.rstrip()[-40:])) and note.is_english


@rule("cut-off", Severity.WARNING, bad="Fixed a crash in the", good="Fixed a crash in the parser.")
def cut_off(note: Note, context: Context) -> Iterator[Problem]:
    """A note does not stop in mid-sentence."""
    if is_cut_off(note):
        yield Problem("The note seems to stop in mid-sentence.", len(note.text) - 1)


@rule("vague-note", Severity.WARNING, bad="Fixed a bug.", good="Fixed a crash when the cache is empty.", about=any_note)
def vague_note(note: Note, context: Context) -> Iterator[Problem]:
    """A note says what changed. "Fixed a bug" or an issue number alone does not."""
    has_link_text = "](" in note.text and len(note.text.partition("](")[0].split()) > 3
    rest, references = _REFERENCE.subn("", note.prose[note.start :])
    words = re.findall(rf"[\w{CODE}{OUTPUT}]+", rest.lower())
    if (words or references) and _SAYS_NOTHING.issuperset(words) and not has_link_text and len(note.source.leaves) == 1:
        reason = "Readers may not follow the reference. " if references else ""
        yield Problem(
            f"{reason}Say what changes for users: what went wrong before, or what they can do now.", note.start
        )


@rule("terminal-output", Severity.WARNING, bad="$ make test\nok", good="Fixed a crash on exit.")
def terminal_output(note: Note, context: Context) -> Iterator[Problem]:
    """Pasted commands, logs and stack traces belong in the description, or in a code block."""
    if OUTPUT in note.prose:
        message = "This looks like terminal output. Say what changed in a sentence, or put it in a code block."
        yield Problem(message, note.prose.index(OUTPUT))


@rule(
    "template-text",
    Severity.WARNING,
    bad="Fixed a crash.\nWrite your release note here.",
    good="Fixed a crash.",
)
def template_text(note: Note, context: Context) -> Iterator[Problem]:
    """Lines of the pull request template, and phrases of `style.template_text`, would be published with the note."""
    starts = [words.start for _, words in context.config.style.template_phrases.find(note.prose)]
    starts += [request.start() for request in _ASKS_FOR_A_NOTE.finditer(note.prose)]
    template = {line.strip(" #*-") for line in context.template.splitlines()}
    for line in note.prose.split("\n"):
        if len(line) >= _SHORTEST_TEMPLATE_LINE and line.strip(" #*-") in template:
            starts.append(note.prose.index(line))
    if starts:
        yield Problem("This is left over from the template. Remove it.", min(starts))


class Length(Section):
    max_words: int = Field(200, ge=1, description="The most words that a note may have, not counting code blocks.")


@rule(
    "too-long",
    Severity.SUGGESTION,
    bad="Fixed a crash that some users had been seeing for quite a while.",
    good="Fixed a crash on exit.",
    options=Length,
    given=Given(config="rules: {too-long: {max_words: 10}}"),
)
def too_long(note: Note, context: Context) -> Iterator[Problem]:
    """A note is read among hundreds. Detail belongs in the documentation.

    Unless the config names this rule, the limit is learnt: three times what 19 in 20 of the latest notes keep to.
    """
    learnt = context.style.max_words
    most = int(learnt.value) if learnt else context.options("too-long", Length).max_words
    if len(note.words) > most:
        message = f"This note has {len(note.words)} words. Try for at most {most}, and link to the rest."
        yield Problem(message + (learnt.because if learnt else ""), note.words[most].start)
