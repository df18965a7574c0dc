"""What stands before the sentence: a commit type, a `[TYPE]` tag or a component."""

from collections.abc import Iterator

from bot.change.title import commit_type
from bot.habits import traits
from bot.habits.style import Choice
from bot.model.earlier import EarlierNote
from bot.model.errors import did_you_mean
from bot.model.text import Edit, Word
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.notes.paths import takes_entries
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, Written, rule
from bot.text.english.words import is_english_word
from bot.text.escape import code, listed
from bot.text.prose import Phrasebook
from bot.text.sentences import series
from bot.text.shapes import Shape, shape_of

_EXAMPLES = 3


@rule(
    "component-prefix",
    Severity.WARNING,
    bad="Cli: Fixed a crash on exit.",
    good="CLI: Fixed a crash on exit.",
    given=Given(history=(EarlierNote("CLI: Added colour."), EarlierNote("CLI: Removed the pager."))),
    not_for=Written.AS_TITLE,
)
def component_prefix(note: Note, context: Context) -> Iterator[Problem]:
    """A `component:` prefix is spelt and set as in the earlier notes.

    A commit type such as `fix:`, or a tag such as `[BUGFIX]`, is left out where `style.commit_type` or
    `style.type_tag` forbids it.
    """
    prefix, given, style = note.prefix, context.config.style, context.style
    tag = traits.tag_span(note)
    if tag and not context.config.dialect.types and style["type_tag"].value == "forbid":
        message = f"Leave out {code(tag.of(note.text))}.{style['type_tag'].because}"
        yield Problem(message, suggestion=Edit.delete(*tag))
    if not prefix or given.prefixes or given.accepted_phrases.get(prefix.text) or given.term_phrases.get(prefix.text):
        return
    typed = commit_type(f"{prefix.text}:")
    if not typed or typed.may_be_component:
        yield from _wrong_prefix_case(prefix, context) or _wrong_prefix_markup(note, context)
    elif style["commit_type"].value == "forbid":
        scope = f"{typed.scope}: " if typed.scope else ""
        message = f"`{prefix.text}:` belongs in a commit message. Let the sentence say what changed."
        rewrite = Edit(traits.prefix_span(note).start, note.start, scope)
        yield Problem(message + style["commit_type"].because, suggestion=rewrite)


def _wrong_prefix_case(prefix: Word, context: Context) -> list[Problem]:
    """Report a prefix whose capitals differ from the project's usual spelling."""
    spelling = context.style.prefix(prefix.text)
    usual = spelling.value
    # A changelog tool may have given a name its capital.
    is_name = shape_of(prefix.text) is Shape.CAMEL or not is_english_word(prefix.text.split()[0].lower())
    is_right = usual == prefix.text or (is_name and usual == prefix.text[0].upper() + prefix.text[1:])
    if is_right or usual.lower() != prefix.text.lower():
        return []
    message = f"This project writes the prefix as `{usual}:`.{spelling.because_of('notes with it')}"
    return [Problem(message, fix=prefix.replaced(usual))]


def _wrong_prefix_markup(note: Note, context: Context) -> list[Problem]:
    """Report a prefix whose markup, such as backticks, differs from the project's."""
    written, name = traits.prefix_markup(note), traits.component(note)
    if not written or not name:
        return []
    markup = context.style["prefix_markup"]
    # A prefix in backticks may be one for its own sake, as the name of a function or a command.
    is_code_name = written == "code" and (shape_of(name) or context.config.style.prefix_format == "code")
    if markup.value in ("free", written) or written == "other" or is_code_name:
        return []
    wanted = traits.PREFIX_FORMS[markup.value].format(name)
    message = f"This project writes the prefix as {code(wanted)}.{markup.because_of('notes with a prefix')}"
    edit = Edit(*traits.prefix_span(note), wanted)
    return [Problem(message, suggestion=edit) if written == "code" else Problem(message, fix=edit)]


@rule(
    "required-prefix",
    Severity.WARNING,
    bad="Fixed a crash on exit.",
    good="server: Fixed a crash on exit.",
    given=Given(config="style: {prefixes: [server, client]}"),
)
def required_prefix(note: Note, context: Context) -> Iterator[Problem]:
    """Where `style.prefixes` lists any, a note starts with one of them.

    It also has whatever `style.commit_type`, `style.type_tag` and `style.component` require.
    """
    style = context.style
    if context.config.style.prefixes:
        yield from _not_listed(note, context.config.style.prefixes)
    elif style["commit_type"].value == "require" and not traits.commit_type_of(note):
        yield _lacks("a commit type", [f"{name}:" for name in style.commit_types], style["commit_type"])
    elif style["component"].value == "require" and not traits.has_lead(note):
        form = traits.PREFIX_FORMS.get(style["prefix_markup"].value, "{}:")
        yield _lacks("the component", list(map(form.format, style.components)), style["component"])
    # Where the dialect has types, `note-type` asks for one.
    # A tool may make the tag from a file's type, but nothing makes it from an entry's section.
    has_type = note.type and not takes_entries(note.origin.path or "", context.config)
    is_typed = context.config.dialect.types or has_type or traits.tag_span(note)
    if not is_typed and style["type_tag"].value == "require":
        yield _lacks("a tag", style.tags, style["type_tag"])


def _lacks(what: str, examples: list[str], choice: Choice) -> Problem:
    such_as = f", such as {series(map(code, examples[:_EXAMPLES]), 'or')}" if examples else ""
    return Problem(f"Start with {what}{such_as}.{choice.because}")


def _not_listed(note: Note, allowed: tuple[str, ...]) -> Iterator[Problem]:
    """Report a note that does not start with one of the allowed prefixes."""
    prefix = note.prefix
    given = prefix.text.strip("`") if prefix else ""
    if given in allowed or note.text.startswith(tuple(f"{name}:" for name in allowed)):
        return
    if prefix and (proper := Phrasebook(allowed).get(prefix.text)):
        yield Problem(f"This project writes the prefix as `{proper}:`.", fix=prefix.replaced(proper))
    else:
        hint = did_you_mean(given, allowed).replace('"', "`")
        yield Problem(f"Start with one of this project's prefixes: {listed(f'{name}:' for name in allowed)}.{hint}")
