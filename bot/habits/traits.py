"""What one note shows of its project's style. Each function is a vote, and None abstains."""

from typing import NamedTuple

from bot.change.kinds import is_kind_heading
from bot.change.title import commit_type
from bot.habits.conventions import AcceptedNote
from bot.model.text import Span
from bot.notes.meaning import breaking_mark
from bot.notes.note import Note
from bot.text.english.words import is_english_word
from bot.text.patterns import regex
from bot.text.prefix import component_of, find_scope, find_tag, sentence_start
from bot.text.prose import CODE, MARKUP
from bot.text.sentences import split_sentences
from bot.text.shapes import CODE_SHAPES, shape_of

PREFIX_FORMS = {"plain": "{}:", "code": "`{}`:", "bold": "**{}:**", "bold-name": "**{}**:"}
AFTER_REFERENCE = "after the reference"
_TENSES = {"past": "past", "base": "imperative", "third": "present"}
_LONGEST_LEAD = 5
_READ_OF_EACH = 600
# "[api] ", "`[api]` " or "\[`api`\] "
_IN_BRACKETS = regex(r"(?P<open>[\\`]?\[`?)(?P<name>[\w@][\w ,/.@-]{0,60})(?P<close>`?\\?\]`?) ")


class NoteParts(NamedTuple):
    type: str
    prefix: str
    brackets: str
    """How a prefix with no colon is set, such as "[{}]"."""
    text: str


def note_parts(note: str) -> NoteParts:
    """Split a note into its commit type, its prefix in any form, and its sentences. A `[BUGFIX]` tag is dropped."""
    note = " ".join(note[:_READ_OF_EACH].replace("**", "").split())
    scope = _IN_BRACKETS.match(note)
    if scope and not is_kind_heading(scope["name"]) and not scope["name"].isupper():
        return NoteParts("", scope["name"], f"{scope['open']}{{}}{scope['close']}", note[scope.end() :])
    typed = commit_type(note)
    if typed and note[0] != "[":
        return NoteParts(typed.name, typed.scope, "", note[typed.end :])
    return NoteParts("", component_of(note) or "", "", note[sentence_start(note) :])


def prefix_name(note: Note) -> str | None:
    return note_parts(note.text).prefix or None


def prefix_brackets(note: Note) -> str | None:
    parts = note_parts(note.text)
    return parts.brackets or "none" if parts.prefix else None


def tense(note: Note) -> str | None:
    verb = note.verb
    if not verb or verb.base == verb.past:
        return None
    return _TENSES.get(verb.form, "other")


def verb(note: Note) -> str | None:
    return note.verb.base if note.verb else None


def capital(note: Note) -> str | None:
    word = note.opening.text if note.opening and note.is_english else ""
    if not (word.isalpha() and word[1:].islower() and (note.verb or is_english_word(word.lower()))):
        return None
    return "upper" if word[0].isupper() else "lower"


def final_period(note: AcceptedNote) -> str | None:
    """Tell whether a note of one sentence ends in a full stop. After several, nearly every project has one."""
    prose = note.prose[note.start :].rstrip(MARKUP + " \t\n")
    if not note.is_english or len(note.source.leaves) != 1 or len(split_sentences(prose)) != 1:
        return None
    if note.ends_after_reference:
        return AFTER_REFERENCE
    if prose.endswith("."):
        return "require"
    last = prose.rstrip(")\"'")[-1:]
    return "forbid" if last.isalnum() or last == CODE else None


def commit_type_of(note: Note) -> str | None:
    """Find the commit type that opens the note with a colon, as `fix` does in "fix(api): ..."."""
    typed = commit_type(note.text)
    return typed.name if typed and note.text[: typed.end].rstrip().endswith(":") and note.text[0] != "[" else None


def has_commit_type(note: Note) -> str | None:
    typed = commit_type(note.text) if commit_type_of(note) else None
    if typed and typed.may_be_component:
        return None
    return "require" if typed else "forbid"


def tag_span(note: Note) -> Span | None:
    """Find an opening tag such as `[BUGFIX] `. A component in brackets is no tag."""
    tag = find_tag(note.text)
    return Span(tag.start, tag.end) if tag and all(map(is_kind_heading, tag.text.split("/"))) else None


def tag_of(note: Note) -> str | None:
    span = tag_span(note)
    return span.of(note.text).rstrip(": ") if span else None


def has_tag(note: Note) -> str:
    return "require" if tag_span(note) else "forbid"


def component(note: Note) -> str | None:
    """Find the component that the note's prefix names. `fix:` names none."""
    name = component_of(note.text)
    is_type = has_commit_type(note) == "require" or (name or "").lower().startswith("breaking")
    return None if is_type else name


def has_component(note: Note) -> str:
    return "require" if component(note) else "none"


def component_case(note: Note) -> str | None:
    name = component(note)
    return name and ("lower" if name[0].islower() else "upper")


def scope_markup(note: Note) -> str | None:
    """Tell whether the components in brackets that open the note are set as code."""
    scope = None if tag_span(note) else find_scope(note.text)
    return scope and ("code" if scope.text.startswith("`") else "plain")


def has_lead(note: Note) -> bool:
    """Tell whether anything like a prefix opens the note, even in a form that is not read as one, such as `*:`."""
    return bool(note.prefix) or any(word.endswith(":") for word in note.text.split()[:_LONGEST_LEAD])


def prefix_markup(note: Note) -> str | None:
    """Tell how the prefix is set: a key of `PREFIX_FORMS`, or "other"."""
    name = component(note)
    if not note.prefix or not name:
        return None
    written = prefix_span(note).of(note.text)
    return next((markup for markup, form in PREFIX_FORMS.items() if form.format(name) == written), "other")


def prefix_span(note: Note) -> Span:
    """Find the prefix with its colon and any bold marks around it. The note must have one."""
    assert note.prefix
    start = len(note.text[: note.prefix.start].removesuffix("**"))
    rest = note.text[note.prefix.end :]
    return Span(start, len(note.text) - len(rest.lstrip("*:")))


def breaking(note: Note) -> str | None:
    span = breaking_mark(note.text)
    return span.of(note.text) if span else None


def backticks(note: Note) -> str | None:
    """Tell whether the note sets all its names as code."""
    for value, words in (("plain", note.own_words), ("code", note.code)):
        if any(word.start >= note.start and shape_of(word.text) in CODE_SHAPES for word in words):
            return value
    return None
