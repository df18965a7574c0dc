"""How a message refers to an earlier note."""

from bot.model.earlier import EarlierNote

_QUOTED_CHARACTERS = 140


def source_of(note: EarlierNote) -> str:
    """Such as "#12 (v1.3)"."""
    name = f"#{note.pr}" if note.pr else ", ".join(note.ids[:3]) or "an earlier note"
    return f"{name} ({note.release or 'not yet released'})"


def cite(note: EarlierNote) -> str:
    """The source, and the note's opening words as code, in which they can mention nobody."""
    words = " ".join(note.text[: 10 * _QUOTED_CHARACTERS].replace("`", "").split())
    if len(words) > _QUOTED_CHARACTERS:
        words = words[:_QUOTED_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return f"{source_of(note)}: `{words}`"
