"""What someone who upgrades needs from a note."""

import re
from collections.abc import Iterator

from bot.model.verdict import Severity
from bot.notes.meaning import requires_action
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Problem, Scope, rule
from bot.text.english.grammar import CHANGE_VERBS

_MARKER = re.compile(r"actions?[ _-]+(?:is |are )?required|breaking", re.IGNORECASE)
_INSTRUCTION = re.compile(
    r"""
    # Words that give advice anywhere in a sentence.
    \b(?: must | should | needs?\ to | ha(?:ve|s)\ to | please | instead | in\ favou?r\ of | make\ sure | be\ sure
        | recommended | advised | encouraged | required\ to | (?:before|after|when|prior\ to)\ upgrading
        | migrat\w+ | (?:replaced|superseded)\ (?:by|with) | renamed | can\ (?:\w+\ )?(?:use|set|be) | see
    )\b
    # An order at the start of a clause.
    | (?: [.,:;\]!*-]\s+ | \n | \b(?:and|so|to)[ ] )
      (?: use | set | remove | update | upgrade | switch | run | add | change | replace | delete | move | ensure
        | enable | disable | check | review | rename | stop | install | configure | pass | specify | restart
        | back\ up | drop | grant | verify | convert | recreate | rebuild | adjust | refer | follow | do\ not | don't
      )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "is now deprecated", "marked the flag as deprecated"
_DEPRECATES = re.compile(
    r"\b(?:is|are|been|being|now|marked(?: \S+){0,8}? as) (?:now |officially |formally )?deprecated\b", re.IGNORECASE
)
_WAY_FORWARD = re.compile(
    r"""
    \b(?: instead | favou?r | replac\w+ | supersed\w+ | successor | alternatives?   # a replacement
        | remov\w+ | delet\w+ | dropp\w+                                            # the removal to come
        | migrat\w+ | use | using | switch\w* | prefer\w* | renamed                 # what to do
        | no\ effect | no-op | ignored | locked                                     # nothing to do
        | see
    )\b
    | https?://
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SURFACE = r"\b(?:flags?|fields?|options?|metrics?|APIs?|endpoints?|commands?|settings?|support)\b|(?<!\w)--\w"
_REMOVED = re.compile(r"\b(?:is|are|was|were|been) (?:now )?(?:removed|dropped)\b|\bno longer supported\b")
_NEW_DEFAULT = re.compile(
    r"""
    # "Raised the default timeout", but not "Changed the default Go version"
    \b(?:chang|increas|decreas|reduc|rais|lower|switch)\w*\ (?:the\ )?default\b (?!\ \w+\ version)
    | \bnow\ defaults?\ to\b
    # "The default timeout was raised"
    | \bdefault\b [^.]{0,60}? [ ]
      (?: (?:has\ been|was|is|has)\ (?:changed|increased|decreased|reduced|raised|lowered) | is\ now )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Nobody should depend on these, so their going breaks no upgrade.
_UNSTABLE = re.compile(
    r"\b(?:alpha|experimental|unused|internal|feature[ -](?:gate|flag)s?|no-op|no effect|tests?)\b", re.IGNORECASE
)


@rule(
    "action-unclear",
    Severity.WARNING,
    scope=Scope.ADVICE,
    bad="Action required: Removed the `--retry` flag.",
    good="Action required: Removed the `--retry` flag. Use `--retries` instead.",
)
def action_unclear(note: Note, context: Context) -> Iterator[Problem]:
    """A note that requires action says what to do."""
    marker = _MARKER.search(note.text)
    if marker and requires_action(note.text) and note.is_english and not _instructs(note):
        yield Problem("The note says that action is required. Say what users must do.", marker.start())


def _instructs(note: Note) -> bool:
    is_order = note.verb and note.verb.form == "base" and note.verb.base not in CHANGE_VERBS
    return bool(is_order or _INSTRUCTION.search(note.text))


@rule(
    "deprecation-unclear",
    Severity.SUGGESTION,
    scope=Scope.ADVICE,
    bad="Deprecated the `--retry` flag.",
    good="Deprecated the `--retry` flag in favour of `--retries`.",
)
def deprecation_unclear(note: Note, context: Context) -> Iterator[Problem]:
    """A deprecation names its replacement, or says when the removal comes."""
    opens_so = note.verb and note.verb.base == "deprecate"
    is_about_another_change = note.verb and note.verb.base in ("fix", "revert")
    announces = opens_so or (not is_about_another_change and _DEPRECATES.search(note.sentence))
    if announces and not _WAY_FORWARD.search(note.text):
        yield Problem("Say what to use instead, or when it will be removed.", note.start)


@rule(
    "maybe-action-required",
    Severity.SUGGESTION,
    scope=Scope.ADVICE,
    bad="Removed the `--retry` flag.",
    good="Action required: Removed the `--retry` flag. Use `--retries` instead.",
)
def maybe_action_required(note: Note, context: Context) -> Iterator[Problem]:
    """A removal or a changed default can break an upgrade. "No action required" in the note answers the question."""
    sentence = note.text[note.start : note.start + len(note.sentence)]
    verb = note.verb.base if note.verb else None
    if _MARKER.search(note.text) or _UNSTABLE.search(sentence) or verb in ("fix", "add", "deprecate"):
        return
    advice = "If users must act on it, add `action required` and say how."
    if re.search(_SURFACE, _what_is_removed(sentence, verb)):
        yield Problem(f"This is a removal. {advice}", note.start)
    elif _NEW_DEFAULT.search(sentence):
        yield Problem(f"This is a new default. {advice}", note.start)


def _what_is_removed(sentence: str, opening_verb: str | None) -> str:
    if opening_verb in ("remove", "drop", "delete"):
        return re.split(r" (?:from|in|when|that|which|to|by|on) ", sentence)[0]
    passive = None if opening_verb else _REMOVED.search(sentence)
    return sentence[: passive.start()] if passive else ""
