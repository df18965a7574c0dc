"""What a note says has happened to a named thing: that it was added, reached a stage, or was removed.

Only a direct statement counts. "Promoted the metrics of `Foo` to beta" makes no claim about `Foo`.
"""

import re
from collections.abc import Iterator
from enum import Enum, IntEnum, auto
from functools import lru_cache

from bot.model.values import value_class
from bot.text.english.verbs import Deed, deed_of, verb_pattern
from bot.text.english.words import word_set
from bot.text.prefix import component_of, sentence_start
from bot.text.sentences import split_sentences
from bot.text.shapes import key_of, names_in, parts_of

_READ_CHARACTERS = 1_000
_SYNONYMS = {"feature gate": "feature", "option": "flag", "subcommand": "command"}


class Stage(IntEnum):
    ALPHA = 1
    BETA = 2
    STABLE = 3

    @property
    def label(self) -> str:
        return "GA" if self is Stage.STABLE else self.name.lower()


class Event(Enum):
    ADDED = auto()
    STAGED = auto()
    RENAMED = auto()
    REMOVED = auto()


@value_class
class Claim:
    event: Event
    subject: str
    sort: str = ""
    """Such as "flag", "field" or "feature gate", where the note says."""
    stage: Stage | None = None
    owner: str = ""
    """The words that say whose flag or field it is, in a fixed order."""

    @property
    def name(self) -> str:
        """The subject, or the last part of its path."""
        return self.subject.rpartition(".")[2]

    @property
    def key(self) -> str:
        return key_of(self.subject)

    def has_subject_of(self, other: "Claim") -> bool:
        """Tell whether two claims are about one thing. Many commands have their own `--force`."""
        sorts = {_SYNONYMS.get(sort, sort) for sort in (self.sort, other.sort) if sort}
        if self.key != other.key or len(sorts) > 1:
            return False
        if sorts <= {"feature", "metric"} or self.owner == other.owner:
            return True
        # Nobody else is likely to have a name of three words.
        return not (self.owner and other.owner) and len(parts_of(self.subject)) > 2


STAGE_WORDS = r"(?:alpha|beta|GA|stable|general(?:ly)? availab(?:ility|le))"
STAGE = re.compile(rf"\b({STAGE_WORDS})\b", re.IGNORECASE)
_SORTS = r"(?:feature[ -]?(?:gate|flag)|feature|flag|option|field|metric|annotation|(?:sub)?command|setting|API)s?"
_QUALIFIERS = rf"(?:(?:an?|the|new|two|three|optional|deprecated|command[ -]line|CLI|{STAGE_WORDS}) )*+"
_PROMOTE = rf"(?:{verb_pattern(Deed.PROMOTE, forms=('base', 'third', 'past', 'gerund'))}|mov(?:es?|ed|ing))"
_TO_STAGE = rf"(?:from {STAGE_WORDS} )?to (?P<stage>{STAGE_WORDS})\b(?![/-])"
_STAGED = (
    # Promoted X to beta.
    re.compile(rf"{_PROMOTE} (?P<subjects>.{{1,160}}?) {_TO_STAGE}", re.IGNORECASE),
    # X has graduated to beta.
    re.compile(
        rf"(?P<subjects>.{{1,160}}?) (?:(?:is|are|was|were|has|have|been|now) )*+{_PROMOTE} {_TO_STAGE}", re.IGNORECASE
    ),
    # X is now beta.
    re.compile(
        rf"(?P<subjects>.{{1,160}}?) (?:(?:is|are) now(?: in)?|(?:has |have )?reache[sd]) (?P<stage>{STAGE_WORDS})"
        r"(?=$|[,;]| and | in )",
        re.IGNORECASE,
    ),
)
_NAME = r"[\w./-]{2,100}+"
# Such as "the new flags --a and --b" or "an optional x field".
_THING = (
    rf"(?P<before>{_QUALIFIERS})(?:(?P<sort>{_SORTS}):? )?(?P<subjects>{_NAME}(?:(?:, and|,| and) {_NAME}){{0,6}})"
    rf"(?: (?:command[ -]line |CLI |alpha |beta )?(?P<sort_after>{_SORTS}))?"
)
_END = r"(?P<rest>$|[,;].*| (?:\(|(?:to|in|for|on|from|of|that|which|with|as|so|since|because|after|and)\b).*)"
_EVENTS = {Deed.ADD: Event.ADDED, Deed.RENAME: Event.RENAMED, Deed.REMOVE: Event.REMOVED}
_ADDED_OR_REMOVED = (
    re.compile(rf"(?P<verb>{verb_pattern(*_EVENTS)}) {_THING}{_END}", re.I),
    re.compile(
        rf"{_THING} (?:is|are|was|were|has been|have been)(?: now)? (?P<verb>added|removed|renamed){_END}", re.I
    ),
)
_LOOKS_BACK = re.compile(
    rf"\b(?:that|which) (?:was |were |had )?{_PROMOTE}"
    rf"|{STAGE_WORDS} in (?:\w+ )?v?\d[\d.]*+,? (?:but|and (?:is|was))\b",
    re.IGNORECASE,
)
_WORTH_READING = re.compile(rf"\b(?:{verb_pattern(*_EVENTS)}|{STAGE_WORDS.lower()})\b")
_MARKS = str.maketrans("", "", "`\"'*")
_SORT = re.compile(rf"\b{_SORTS}\b", re.IGNORECASE)
_AROUND_SUBJECT = re.compile(rf"^(?:the )?(?:{_SORTS} )?|(?: {_SORTS})$", re.IGNORECASE)
_OWNER = re.compile(r" (?:to|in|for|on|from|of) (.*?)(?:$|[,;(]| (?:to|that|which|for|so|as|since|because|with|in)\b)")
_NO_OWNER = word_set("the a an and command commands api struct type object resource binary")
_NOT_A_SUBJECT = word_set("it this that they these which will not be to when if once")


@lru_cache(maxsize=64)
def claims_in(text: str) -> tuple[Claim, ...]:
    """Read what each sentence of a note says was added, promoted, renamed or removed."""
    text = text[:_READ_CHARACTERS]
    if not _WORTH_READING.search(text.lower()):
        return ()
    names = {name.text for name in names_in(text)}
    claims: list[Claim] = []
    component = ""
    for written in split_sentences(text):
        sentence = " ".join(written.translate(_MARKS).split()).rstrip(".!")
        component = component_of(sentence) or component
        sentence = sentence[sentence_start(sentence) :]
        claims += [*_stages(sentence, component), *_arrivals_and_removals(sentence, component, names)]
    return tuple(claims)


def stage_of(words: str) -> Stage:
    return {"alpha": Stage.ALPHA, "beta": Stage.BETA}.get(words.lower(), Stage.STABLE)


def _stages(sentence: str, component: str) -> Iterator[Claim]:
    """Yield a claim for each thing that the sentence moves to a stage, such as beta."""
    if not STAGE.search(sentence) or _LOOKS_BACK.search(sentence):
        return
    if match := next(filter(None, (pattern.match(sentence) for pattern in _STAGED)), None):
        sort = _SORT.search(match["subjects"])
        for phrase in _split(match["subjects"]):
            subject = _AROUND_SUBJECT.sub("", phrase).strip()
            if len(subject) > 2 and _NOT_A_SUBJECT.isdisjoint(subject.lower().split()) and not _SORT.fullmatch(subject):
                kind = _sort(subject, sort[0] if sort else "")
                yield Claim(Event.STAGED, subject, kind, stage_of(match["stage"]), _owner(component, ""))


def _arrivals_and_removals(sentence: str, component: str, names: set[str]) -> Iterator[Claim]:
    """Yield a claim for each of `names` that the sentence adds, renames or removes."""
    if match := next(filter(None, (pattern.match(sentence) for pattern in _ADDED_OR_REMOVED)), None):
        event = _EVENTS[deed_of(match["verb"]) or Deed.REMOVE]
        owner = _owner(component, "" if event is Event.RENAMED else match["rest"])
        for subject in _split(match["subjects"]):
            sort = _sort(subject, match["sort"] or match["sort_after"] or "")
            if (sort or event is Event.RENAMED) and subject.rpartition(".")[2] in names:
                yield Claim(event, subject, sort, owner=owner)


def _split(subjects: str) -> list[str]:
    # "Metrics for A and B" is one subject, not two.
    if any(f" {word} " in subjects for word in ("for", "of", "in", "on")):
        return [subjects]
    return subjects.replace(", and ", ", ").replace(" and ", ", ").split(", ")


def _sort(subject: str, said: str) -> str:
    if subject.startswith("--"):
        return "flag"
    is_gate = key_of(said).startswith(("featuregate", "featureflag"))
    return "feature gate" if is_gate else said.lower().removesuffix("s")


def _owner(component: str, rest: str) -> str:
    target = _OWNER.match(rest)
    words = re.findall(r"[\w./-]+", f"{component} {target[1] if target else ''}".lower())
    return " ".join(sorted(set(words) - _NO_OWNER))
