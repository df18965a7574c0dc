"""Reads a commit's message as a note. A pull request's title and description are read alike, as a squash joins them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.change.title import commit_type, read_title
from bot.model.origin import TITLE
from bot.model.text import Edit, apply_edits
from bot.notes.meaning import breaking_mark, is_none, is_placeholder, without_comments
from bot.notes.note import Component, Note, numbers_in
from bot.notes.reading import Reading
from bot.settings.config import Config
from bot.text.markdown import LINE_END, Source
from bot.text.patterns import regex
from bot.text.references import CLOSES

_FOOTER = regex(r"BREAKING[ -]CHANGES?:(.*?)(?:\n---|\Z)", re.DOTALL)
_END_OF_FOOTER = regex(
    rf"""
      (?: [\w-]+-(?:by|id|on|to) | refs? | see[ -]also | breaking[ -]changes? ) :    # Another footer.
    | {CLOSES} :?[ ] \S* (?:\#|/issues/) \d
    | \#{{1,6}}[ ] | \(cherry[ ]picked | /[a-z-]+(?:[ ]|$)                     # The rest of a description.
    | \*[ ] [a-z]+ (?:\([^()]*\))? !?:[ ]                                            # The next commit of a squash.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CLOSED = regex(rf"\b{CLOSES}:? (#\d+(?:(?:,| and|, and) #\d+)*)", re.IGNORECASE)


def read_commit(subject: str, body: Reading, config: Config, template: str) -> Note:
    """Read the type, the scope, the breaking mark with its explanation, and the issues that the change closes."""
    explanation = breaking_footer(body, template)
    is_marked = breaking_mark(subject) and config.dialect.breaking_requires_action
    # `read_title` also finds a mark that follows a branch's or a ticket's tag, but is slow to start.
    is_breaking = bool(explanation or is_marked or ("!" in subject and read_title(subject).breaking))
    source = body.source
    closes_an_issue = re.search(r" #\d", source.text) and _CLOSED.search(source.text)
    spoken = (source.lines[line] for line in source.spoken_lines()) if closes_an_issue else ()
    issues = numbers_in(dict.fromkeys(re.findall(r"\d+", " ".join(_CLOSED.findall("\n".join(spoken))))))
    note = Note(subject.strip(), is_breaking=is_breaking, explanation=explanation, issues=issues, origin=TITLE)
    typed = commit_type(note.text)
    if not typed:
        return note
    # A lone `docs:` may name a component, so it stays in the text unless the project's entries set scopes apart.
    is_prefix = typed.may_be_component and not (typed.scope or typed.breaking)
    start = 0 if is_prefix and "{scope}" not in (config.changelog.entry or "") else typed.end
    components = (Component(typed.scope),) if typed.scope else ()
    return replace(note, text=note.text[start:], type=typed.name, components=components)


def breaking_footer(body: Reading, template: str = "") -> str:
    """Give what the `BREAKING CHANGE:` footers say. One that is quoted, denied or the template's does not count."""
    if "BREAKING" not in body.source.text:
        return ""
    # A note's own block is no part of a footer.
    source = Source(apply_edits(body.source.text, (Edit(*block.span, "\n---\n") for block in body.blocks)))
    edges = [source.starts[at] for at in source.spoken_lines() if _END_OF_FOOTER.match(source.lines[at])]
    footers = (_FOOTER.match(source.text, *span) for span in pairwise([*edges, len(source.text)]))
    texts = (without_comments(LINE_END.sub("\n", footer[1])) for footer in footers if footer)
    return "\n\n".join(dict.fromkeys(text for text in texts if _explains(text.partition("\n\n")[0], template)))


def _explains(paragraph: str, template: str) -> bool:
    return paragraph.partition("\n")[0] not in template and not (is_none(paragraph) or is_placeholder(paragraph))


def marked(notes: Sequence[Note], mark: Note) -> list[Note]:
    """Give a change's notes the breaking mark of the change itself, and the first of them its explanation.

    Where some are marked already, the mark is for those alone.
    """
    notes = list(notes)
    if not (mark.is_breaking and notes):
        return notes
    if not any(note.is_breaking for note in notes):
        notes = [replace(note, is_breaking=True) for note in notes]
    first = next(at for at, note in enumerate(notes) if note.is_breaking)
    notes[first] = replace(notes[first], explanation=notes[first].explanation or mark.explanation)
    return notes
