"""The note that someone types after a command, and examples of how to type one."""

from itertools import takewhile

from bot.change.kinds import Kind, kind_of_section
from bot.model.verdict import NONE
from bot.notes.fences import fenced_blocks
from bot.notes.meaning import is_none
from bot.notes.reading import read_notes
from bot.notes.writing import Wording
from bot.rules.context import Context
from bot.rules.engine import fix_text
from bot.settings.dialect import Dialect
from bot.text.escape import code, fenced
from bot.text.markdown import LINE_END, Source

EDIT = "/release-note-edit"


def given_notes(text: str, dialect: Dialect) -> tuple[list[Wording], str]:
    """Read the notes after a command, and return them with the text that was left out.

    They are blocks in the project's dialect, `release-note` blocks or a bare fence, or else the first paragraph.
    """
    text = text.lstrip(" \t")
    blocks = read_notes(text, dialect).blocks or read_notes(text, Dialect()).blocks
    blocks = blocks or tuple(fenced_blocks(Source("Release note:\n" + text), Dialect()))
    if blocks:
        notes = [Wording.of(block, block.content) for block in blocks if block.content and not block.is_none]
        return notes or ([Wording(NONE)] if blocks[0].is_none else []), ""
    # Another bot's command, or the message that a reply by e-mail quotes, is no part of a note.
    lines = list(takewhile(lambda line: not line.lstrip().startswith(("/", ">")), LINE_END.split(text.strip())))
    paragraph = list(takewhile(str.strip, lines))
    note = "\n".join(line.rstrip() for line in paragraph)
    if not note:
        return [], ""
    return [Wording(NONE if is_none(note) else note)], "\n".join(lines[len(paragraph) :]).strip()


def example_note(context: Context) -> str:
    """Make up a note that this project's rules accept."""
    dialect = context.config.dialect
    fixes = [name for name in dialect.types if kind_of_section(name) is Kind.FIX] or dialect.types
    tag = f"[{fixes[0]}] " if fixes and not dialect.typed_fence else ""
    return fix_text(f"{tag}Fixed a crash on startup.", context)


def edit_example(context: Context) -> str:
    """Show the edit command in Markdown that ends a sentence such as "To give your own words, "."""
    return f"comment them like this: {code(f'{EDIT} {example_note(context)}')}"


def command_to_copy(lead: str, command: str) -> str:
    return f"{lead}\n\n{fenced(command.strip())}"
