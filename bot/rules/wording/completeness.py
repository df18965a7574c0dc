"""Notes that tell a user nothing, or not all that they meant to."""

from bot.notes.english.words import word_set
from bot.notes.note import Note

_NEVER_LAST = word_set("a an the and or but because which whose if when than its their of via such")


def is_cut_off(note: Note) -> bool:
    end = note.prose.rstrip()
    return note.is_english and (end.endswith((",", ":", "(")) or "".join(end.split()[-1:]) in _NEVER_LAST)
