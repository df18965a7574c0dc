"""Checking a model's answer, for its form, its subject and what it makes up, and putting it in the house form."""

import re

from bot.drafting.evidence import Evidence
from bot.drafting.filing import fence_type, type_of
from bot.drafting.from_description import stems
from bot.drafting.grounding import Sources, tokens_of
from bot.drafting.opposites import is_opposite
from bot.drafting.prompt import LONGEST_NOTE, examples
from bot.drafting.propose import finished
from bot.drafting.wording import in_house_style
from bot.model.verdict import Draft, Severity
from bot.notes.meaning import is_none, is_placeholder, requires_action
from bot.notes.note import Note
from bot.text.escape import looks_like_command
from bot.text.prefix import find_prefix, sentence_start
from bot.text.prose import CODE
from bot.text.sentences import series

_WRAPPING = re.compile(
    r"""
    (?:```[\w: -]*\n)?                            # an opening fence
    (?:\W{0,4}release[ -]note\W{0,3}:\**\s*)?     # a label, perhaps in bold
    (?:[-*][ ])?                                  # a bullet
    (.*?)
    (?:\n```)?
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
# Talk of the task, or a refusal, which is in the first person or asks a question.
_ABOUT_ITSELF = re.compile(
    r"""\b(?: this\ (?:pull\ request|pr) | release\ note | first\ draft | here(?:\ is|['’]s) | as\ an\ ai | sorry
            | apolog\w+ | unfortunately | i(?=['’]|\ [a-z])
            | (?:not\ enough|insufficient|more)\ (?:information|context)\ (?:to|is)
        )\b | ^(?:unable\ to|cannot|can['’]t)\ (?:help|assist|write|provide|generate|determine|comply) | \?$""",
    re.IGNORECASE | re.VERBOSE,
)
# HTML, an image, an entity, a reference link, a mention or a heading.
_MARKUP = re.compile(r"<[^\s\d=]|!\[|&#?\w+;|\]\[|\]:|(?<!\w)@\w|^#")
_TAG = re.compile(r"(?:[-*] )?\[\w+\] ")
_ACTION_LABEL = re.compile(r"(?<=\. )\**action required\**:\** +(\S)", re.IGNORECASE)
_SHARE_OF_TOPIC, _SHARE_OF_DESCRIPTION = 1 / 3, 1 / 2


class Unusable(Exception):
    """An answer that must not be shown. The message says why without quoting it, and `objection` is for the model."""

    def __init__(self, why: str, detail: str = "") -> None:
        super().__init__(why)
        self.objection = f"{why[0].upper()}{why[1:]}. {detail}".strip()


def accepted(answer: str, evidence: Evidence, basis: Draft, rewording: bool) -> Draft:
    """Make a draft of the answer, or raise `Unusable`. `basis` is the built-in draft, or the note to reword."""
    given = basis.text or ""
    text = _unwrapped(answer)
    _check_form(text, given)
    if "action required" not in given.lower():
        # What users must do stays, without a label that is not the model's to give.
        text = _ACTION_LABEL.sub(lambda label: label[1].upper(), text)
    text = _with_opening(text, given, evidence)
    if made_up := Sources(evidence, given).lack(_TAG.sub("", text, count=1)):
        detail = f"Leave out {series(made_up, 'and', most=8)}."
        raise Unusable("it has a name, number or link that the pull request lacks", detail)
    if requires_action(text) != requires_action(given):
        detail = 'Keep "action required".' if requires_action(given) else "Do not call it breaking, or ask for action."
        raise Unusable("it changes whether action is required", detail)
    names = [token for token, is_particular in tokens_of(given) if is_particular and not token.isalpha()]
    if rewording and (dropped := [name for name in names if name not in text]):
        raise Unusable("it drops a name or number of the note", f"Keep {series(dropped, 'and', most=8)}.")
    if any(is_opposite(text, statement) for statement in ([given] if rewording else [given, evidence.title.text])):
        raise Unusable(
            "it says the opposite of the pull request", "Keep the direction of the change, and each negation."
        )
    _check_subject(text, given, evidence)
    reason = "Reworded from the note." if rewording else "Drafted from the title, description and diff."
    draft, faults = finished(
        Draft(text, reason, fence_type(given, evidence, basis.type), by_model=True), evidence.context
    )
    for fault in faults:
        if fault.severity is not Severity.SUGGESTION or fault.rule == "vague-note":
            raise Unusable(f"it breaks the rule {fault.rule}", fault.message)
    return draft


def _unwrapped(answer: str) -> str:
    """Take off the reasoning, fence, label and quotes that models put around an answer."""
    answer = answer.rpartition("</think>")[2].replace("\r\n", "\n").strip()
    if len(answer) > LONGEST_NOTE:
        raise Unusable("it is too long", "Write one sentence.")
    inner = _WRAPPING.fullmatch(answer)
    text = inner[1].strip() if inner else answer
    return text[1:-1] if text.count('"') == 2 and text[0] == text[-1] == '"' else text


def _check_form(text: str, given: str) -> None:
    if not text or is_none(text) or is_placeholder(text):
        raise Unusable("it is not a note")
    prose = Note(text).prose
    outside_code = "".join(written for written, mask in zip(text, prose, strict=True) if mask != CODE)
    has_markup = re.search("```|~~~", text) or _MARKUP.search(outside_code)
    if not text.isprintable() or has_markup or looks_like_command(text):
        raise Unusable("it is not one paragraph of plain text")
    if _ABOUT_ITSELF.search(prose) and not _ABOUT_ITSELF.search(given):
        raise Unusable("it talks about the task", "Say only what changed.")


def _with_opening(text: str, given: str, evidence: Evidence) -> str:
    """Put the answer behind the tag, commit type, mark and prefix of the basis, which are not the model's to choose."""
    dialect, tag, own_tag = evidence.context.config.dialect, _TAG.match(given), _TAG.match(text)
    opening = given[: sentence_start(given)]
    if own_tag and (tag or dialect.types):
        text = text[own_tag.end() :]
    if dialect.types and not dialect.typed_fence and not tag:
        return f"[{type_of(text, dialect.types, evidence)}] {text}"
    start = sentence_start(text)
    # An answer must say "action required" by itself, as it then has to say which.
    if "required" in f"{opening}{text[:start]}".lower():
        return (tag[0] if tag else "") + text
    own_prefix = text[:start] if not find_prefix(given) and not requires_action(text[:start] + opening) else ""
    return opening + own_prefix + in_house_style(text[start:], evidence.context, opening)


def _check_subject(text: str, given: str, evidence: Evidence) -> None:
    """Refuse an answer on something else, such as one of the examples, which it can be without using any name."""
    said, topic = _topic(text), _topic(given)
    described = topic | stems(" ".join([evidence.title.text, *evidence.sentences, *evidence.diff.roles]))
    has_topic = len(said & topic) >= max(1, _SHARE_OF_TOPIC * min(len(topic), len(said)))
    # Any name in it is known by now to be the change's.
    if not (has_topic or "`" in text) and len(said & described) < max(2, _SHARE_OF_DESCRIPTION * len(said)):
        raise Unusable("it is not about this change")
    if said != topic and any(said == _topic(note.text) for note in examples(evidence.context, given)):
        raise Unusable("it repeats an earlier note")


def _topic(note: str) -> frozenset[str]:
    return stems(note[sentence_start(note) :])
