"""A model's answer, which is untrusted until it has passed every test here."""

import re

from bot.change.kinds import type_for
from bot.drafting.evidence import Evidence
from bot.drafting.finish import finished
from bot.drafting.from_description import stems
from bot.drafting.grounding import material, particulars, ungrounded
from bot.drafting.prompt import LONGEST_NOTE, examples
from bot.model.verdict import Draft, Severity
from bot.notes.meaning import is_none, is_placeholder, requires_action
from bot.text.escape import looks_like_command

_WRAPPING = re.compile(r"(?:```[\w: -]*\n)?(?:\W{0,4}release[ -]note\W{0,3}:\**\s*)?(.*?)(?:\n```)?", re.I | re.DOTALL)
_ABOUT_ITSELF = re.compile(r"\b(?:pull request|release notes?|first draft|here(?: is|'s)|as an ai|sorry)\b", re.I)
_MARKUP = re.compile(r"```|~~~|!\[|&#?\w+;|\]\[|\]:|(?<![\w`])@\w|^#")
_TAG = re.compile(r"(?:[-*] )?\[\w+\] ")
_SMALLEST_SHARE = 1 / 3


class Unusable(Exception):
    """Says why, without quoting the answer."""


def accepted(answer: str, evidence: Evidence, basis: Draft, rewording: bool) -> Draft:
    """`basis` is the built-in draft, or the note that was to be reworded."""
    context, given = evidence.context, basis.text or ""
    text = _unwrapped(answer)
    source = material(evidence, given)
    _check_form(text, given)
    if ungrounded(_TAG.sub("", text, count=1), source):
        raise Unusable("it has a name, number or link that the pull request lacks")
    if requires_action(text) != requires_action(given):
        raise Unusable("it changes whether action is required")
    if rewording and ungrounded(" ".join(f"`{name}`" for name in particulars(given) if not name.isalpha()), text):
        raise Unusable("it drops a name or number of the note")
    _check_subject(text, given, evidence)
    text, note_type = _typed(text, basis, evidence)
    reason = "Reworded from the note." if rewording else "Drafted from the title, description and diff."
    result = finished(Draft(text, reason, note_type, by_model=True), context)
    if broken := result.faults or [it for it in result.advice if it.severity is Severity.WARNING]:
        raise Unusable(f"it breaks the rule {broken[0].rule}")
    return result.with_advice()


def _unwrapped(answer: str) -> str:
    """Without the reasoning, fence, label and quotes that models put around an answer."""
    answer = answer.rpartition("</think>")[2].replace("\r\n", "\n").strip()
    if len(answer) > LONGEST_NOTE:
        raise Unusable("it is too long")
    inner = _WRAPPING.fullmatch(answer)
    text = inner[1].strip() if inner else answer
    return text[1:-1] if text.count('"') == 2 and text[0] == text[-1] == '"' else text


def _check_form(text: str, given: str) -> None:
    if not text or is_none(text) or is_placeholder(text):
        raise Unusable("it is not a note")
    has_html = "<" in re.sub(r"`[^`]*`", "", text)
    if not text.isprintable() or has_html or _MARKUP.search(text) or looks_like_command(text):
        raise Unusable("it is not one paragraph of plain text")
    if _ABOUT_ITSELF.search(text) and not _ABOUT_ITSELF.search(given):
        raise Unusable("it talks about the task")


def _check_subject(text: str, given: str, evidence: Evidence) -> None:
    """An answer can be about something else, such as one of the examples, without using any name."""
    said = stems(text)
    topic = stems(given) or stems(" ".join([evidence.title.text, *evidence.sentences, *evidence.diff.roles]))
    if len(said & topic) < max(1, _SMALLEST_SHARE * min(len(topic), len(said))):
        raise Unusable("it is not about this change")
    if said != stems(given) and any(said == stems(note.text) for note in examples(evidence.context, given)):
        raise Unusable("it repeats an earlier note")


def _typed(text: str, basis: Draft, evidence: Evidence) -> tuple[str, str | None]:
    """The type is not the model's to choose."""
    dialect = evidence.context.config.dialect
    if not dialect.types:
        return text, None
    if dialect.typed_fence:
        return text, basis.type or type_for(evidence.kind, dialect)
    tag, own = _TAG.match(basis.text or ""), _TAG.match(text)
    return (tag[0] if tag else f"[{type_for(evidence.kind, dialect)}] ") + text[own.end() if own else 0 :], None
