"""What someone who upgrades needs from a note."""

import re
from collections.abc import Iterator

from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.meaning import breaking_mark, requires_action
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, Scope, rule
from bot.text.english.grammar import CHANGE_VERBS
from bot.text.english.verbs import Deed, stem_pattern, verbs_for
from bot.text.escape import code
from bot.text.patterns import regex

_ACTION = regex(r"actions?[ _-]+(?:is |are )?required", re.IGNORECASE)
_INSTRUCTION = regex(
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
_DEPRECATES = regex(
    r"\b(?:is|are|been|being|now|marked(?: \S+){0,8}? as) (?:now |officially |formally )?deprecated\b", re.IGNORECASE
)
_WAY_FORWARD = regex(
    r"""
    \b(?: instead | favou?r | replac\w+ | supersed\w+ | successor | alternatives?   # a replacement
        | remov\w+ | delet\w+ | dropp\w+ | will                                     # the removal to come
        | migrat\w+ | use | using | switch\w* | prefer\w* | renamed                 # what to do
        | no\ effect | no-op | ignored | locked                                     # nothing to do
        | see
    )\b
    | https?://
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SURFACE = regex(r"\b(?:flags?|fields?|options?|metrics?|APIs?|endpoints?|commands?|settings?|support)\b|(?<!\w)--\w")
_OBJECT_END = regex(" (?:from|in|when|that|which|to|by|on) ")
# The group is the sentence's subject.
_REMOVED = regex(r"(?s)\A(.*?)\b(?:(?:is|are|was|were|been) (?:now )?(?:removed|dropped)|no longer supported)\b")
_ADJUSTING = rf"(?:{stem_pattern(Deed.RAISE, Deed.LOWER)}|chang|switch)"
_NEW_DEFAULT = regex(
    rf"""
    # "Raised the default timeout", but not "Changed the default Go version"
    \b{_ADJUSTING}\w*\ (?:the\ )?default\b (?!\ \w+\ version)
    | \bnow\ defaults?\ to\b
    # "The default timeout was raised"
    | \bdefault\b [^.]{{0,60}}? [ ]
      (?: (?:has\ been|was|is|has)\ {_ADJUSTING}ed | is\ now )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Nobody should depend on these, so their going breaks no upgrade.
_UNSTABLE = regex(
    r"\b(?:alpha|experimental|unused|internal|feature[ -](?:gate|flag)s?|no-op|no effect|tests?)\b", re.IGNORECASE
)


def _says_action_is_required(note: Note) -> bool:
    return bool(_ACTION.search(note.text)) and requires_action(note.text) and note.is_english


def _announces_deprecation(note: Note) -> bool:
    verb = note.verb.base if note.verb else None
    return verb == "deprecate" or (verb not in ("fix", "revert") and bool(_DEPRECATES.search(note.sentence)))


def _risk(note: Note) -> str | None:
    """Say what the note announces, if that can break an upgrade."""
    sentence = note.text[note.start : note.start + len(note.sentence)]
    verb = note.verb.base if note.verb else None
    if _UNSTABLE.search(sentence) or verb in ("fix", "add", "deprecate"):
        return None
    if verb in verbs_for(Deed.REMOVE):
        removed = _OBJECT_END.split(sentence)[0]
    else:
        removed = "" if verb else "".join(_REMOVED.findall(sentence))
    if _SURFACE.search(removed):
        return "a removal"
    return "a new default" if _NEW_DEFAULT.search(sentence) else None


@rule(
    "action-unclear",
    Severity.WARNING,
    scope=Scope.ADVICE,
    bad="Action required: Removed the `--retry` flag.",
    good="Action required: Removed the `--retry` flag. Use `--retries` instead.",
    about=_says_action_is_required,
)
def action_unclear(note: Note, context: Context) -> Iterator[Problem]:
    """A note that requires action says what to do."""
    marker = _ACTION.search(note.text)
    if marker and _says_action_is_required(note) and not _instructs(note):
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
    about=_announces_deprecation,
)
def deprecation_unclear(note: Note, context: Context) -> Iterator[Problem]:
    """A deprecation names its replacement, or says when the removal comes."""
    if _announces_deprecation(note) and not _WAY_FORWARD.search(note.text):
        yield Problem("Say what to use instead, or when it will be removed.", note.start)


@rule(
    "maybe-action-required",
    Severity.SUGGESTION,
    scope=Scope.ADVICE,
    bad="Removed the `--retry` flag.",
    good="Action required: Removed the `--retry` flag. Use `--retries` instead.",
    about=_risk,
)
def maybe_action_required(note: Note, context: Context) -> Iterator[Problem]:
    """A removal or a changed default can break an upgrade. "No action required" in the note answers the question."""
    risk = _risk(note)
    is_answered = note.is_breaking or _ACTION.search(note.text) or "breaking" in note.text.lower()
    if risk and not is_answered:
        usual = context.style["breaking_mark"].usual
        mark = "action required" if usual == "free" or _ACTION.search(usual) else usual
        yield Problem(f"This is {risk}. If users must act on it, add {code(mark)} and say how.", note.start)


@rule(
    "breaking-mark",
    Severity.SUGGESTION,
    bad="BREAKING CHANGE: Removed the `--retry` flag.",
    good="**Breaking:** Removed the `--retry` flag.",
    given=Given(config='style: {breaking_mark: "**Breaking:**"}'),
)
def marked_as_breaking(note: Note, context: Context) -> Iterator[Problem]:
    """A breaking change is marked as `style.breaking_mark` says, since readers and tools search for that mark."""
    span = breaking_mark(note.text)
    if not span or not requires_action(note.text):
        return
    mark, written = context.style["breaking_mark"], span.of(note.text)
    if mark.value not in ("free", written):
        # The `!` of a commit type stands in another place than a word does.
        rewrite = () if "!" in (written, mark.value) else Edit(*span, mark.value)
        message = f"Mark a breaking change with {code(mark.value)}.{mark.because_of('marked notes')}"
        yield Problem(message, span.start, suggestion=rewrite)
