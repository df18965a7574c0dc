"""Reads the fields that a note's own words give once it is known how the release will show them."""

from dataclasses import replace

from bot.notes.note import Note
from bot.settings.config import Config
from bot.text.entry import split_entry
from bot.text.prefix import find_tag


def with_fields_of_words(note: Note, number: int | None, config: Config) -> Note:
    """Take the type from a tag such as `[BUGFIX]`, and take off the number of the note's own pull request."""
    uses_tags = config.dialect.types or "[{section}]" in (config.changelog.entry or "")
    text = without_own_number(note.text, number)
    tag = find_tag(text) if uses_tags and not config.dialect.typed_fence else None
    is_type = tag and tag.text.isalpha() and len(tag.text) > 2
    return replace(note, text=text, type=tag.text if tag and is_type else note.type)


def without_own_number(text: str, number: int | None) -> str:
    """Take off a reference at either end to the note's own pull request, which the entry's format adds."""
    if not number or str(number) not in text:
        return text
    parts = split_entry(text)
    if parts.pr != number:
        return text
    if str(number) in parts.lead and sum(reference.start < len(parts.lead) for reference in parts.references) == 1:
        return text[len(parts.lead) :]
    if len(parts.references) != 1 or "\n" in parts.text:
        return text
    return f"{parts.text}." if parts.tail.endswith(".") and not parts.text.endswith(".") else parts.text
