"""Turning a title into the project's entry. A release calls this for each change that has no note."""

from dataclasses import replace

from bot.change.kinds import stated_kind
from bot.drafting.evidence import Evidence
from bot.drafting.opening import Opening, opening_for
from bot.drafting.wording import in_house_style, sentence_of, with_ending
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.engine import LONGEST_NOTE, check_note

_MOST_REWRITES = 3
# What these suggest may respell a name, or lose a keyword as in "support for and and or".
_MAY_BE_MEANT = "misspelling", "doubled-word"


def entry_from_title(context: Context, heading: str = "") -> str:
    """Word the pull request's title as the project would, under this heading. It gets no tag and no guessed prefix."""
    title = Evidence(context).title
    kind = stated_kind(title, context.pull, context.config)
    if not title.text:
        return context.pull.title.strip()
    opening = opening_for(title, kind, context, heading)
    opening = Opening() if opening.is_guess else opening
    sentence = in_house_style(sentence_of(title, kind, context, opening), context, opening.text)
    return with_fixes(Note(with_ending(opening.text + sentence, context)), context)


def with_fixes(note: Note, context: Context) -> str:
    """Apply the project's safe fixes and its suggested ones, but for a doubtful slip of the keyboard."""
    note = replace(note, text=note.text[: LONGEST_NOTE + 1])
    if not context.config.notes.required and not context.habits.retelling.usually("adds backticks", "", True):
        context = replace(context, ignored=context.ignored | {"code-format"})
    for _ in range(_MOST_REWRITES):
        hits, text = check_note(note, context)
        rewrite = next((hit.suggestion for hit in hits if hit.suggestion and hit.rule.name not in _MAY_BE_MEANT), None)
        if not rewrite:
            return text
        note = replace(note, text=rewrite)
    return check_note(note, context)[1]
