"""A project's own rules, given as data in its config."""

from collections.abc import Iterator
from itertools import islice

from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, rule
from bot.text.english.verbs import cased_like
from bot.text.escape import code, replacements
from bot.text.markdown import covers

_MOST_REPORTED = 10
# A replacement may be 60 times as long as its phrase, so this bounds how much a note can grow.
_MOST_REPLACED = 50


@rule(
    "substitution",
    Severity.WARNING,
    bad="Added a host whitelist.",
    good="Added a host allowlist.",
    given=Given(config="style: {substitutions: {whitelist: allowlist}}"),
)
def substitution(note: Note, context: Context) -> Iterator[Problem]:
    """Each phrase of `style.substitutions` is replaced, in any letter case, outside code and quotations."""
    style = context.config.style
    edits = []
    for phrase, span in style.substituted_phrases.find(note.prose if "`" not in note.prose else ""):
        wanted = style.substitutions[phrase]
        # The phrase may be part of its own replacement, as "Go" is of "Go modules".
        start = span.start - max(0, wanted.lower().find(phrase.lower()))
        is_done = note.text[max(0, start) :][: len(wanted)].lower() == wanted.lower() and len(wanted) >= len(phrase)
        if phrase.lower() != wanted.lower():
            wanted = cased_like(span.of(note.text), wanted) if phrase[0].islower() else wanted
        else:
            is_done = span.of(note.text) == wanted
        if not is_done and not covers(note.quotations, span.start):
            edits.append(Edit(*span, wanted))
    if edits:
        message = f"This project writes {replacements(note.text, edits)}."
        yield Problem(message, edits[0].start, tuple(edits) if len(edits) <= _MOST_REPLACED else ())


@rule(
    "forbidden-phrase",
    Severity.WARNING,
    bad="Added a blazing fast parser.",
    good="Added a parser that is twice as fast.",
    given=Given(config="style: {forbidden: {blazing fast: Give a figure.}}"),
)
def forbidden_phrase(note: Note, context: Context) -> Iterator[Problem]:
    """No phrase of `style.forbidden` is used, in any letter case, outside code."""
    style = context.config.style
    for phrase, span in islice(style.forbidden_phrases.find(note.prose), _MOST_REPORTED):
        advice = style.forbidden[phrase] or ""
        yield Problem(f"This project avoids {code(span.of(note.text))}. {advice}".strip(), span.start)
