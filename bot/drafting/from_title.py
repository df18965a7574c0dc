"""Making a sentence that says what changed out of a title, which may be a command, a topic or a complaint."""

import re

from bot.change.kinds import Kind
from bot.notes.note import Note
from bot.text.english.grammar import CHANGE_VERBS, has_finite_verb, main_clause
from bot.text.english.titles import NEGATED, USUAL_VERBS, in_tense, is_clause, leading_verb, may_be_command, verb_of
from bot.text.english.words import FUNCTION_WORDS, parts_of_speech, word_set

_LEAD_IN = re.compile(
    r"(?:(?:in|with) )?(?:this|the) (?:pr|pull request|change|patch|commit|cl|fix)(?: also)?,? (?:we |i )?"
    r"(?:will |aims to |is to |tries to )?|(?:this|it|we|i) (?:also )?(?=[a-z]+ )",
    re.IGNORECASE,
)
_LATE_LEAD_IN = re.compile(r"(?:,|\bso) this (?:PR|pull request|change|patch) |^The \w+ of this \w+ is to ")
_SYMPTOM = r"(?:race|leak|crash|panic|deadlock|regression|overflow|hang|corruption|infinite loop)(?:e?s)?\b"
_FAULT = re.compile(rf"\b{_SYMPTOM}|^(?:missing|wrong|incorrect|misleading|broken)\b", re.IGNORECASE)
_NOUNS_FOR_VERBS = {
    "implementation": "Implement",
    "addition": "Add",
    "removal": "Remove",
    "deprecation": "Deprecate",
    "graduation": "Graduate",
    "promotion": "Promote",
    "improvement": "Improve",
    "optimization": "Optimize",
    "fix": "Fix",
    "bugfix": "Fix",
}
_NOUN = "|".join(_NOUNS_FOR_VERBS)
_NOUN_FIRST = re.compile(rf"(?:\w+ (?:for )?)?(?P<noun>{_NOUN})(?:e?s)? (?:of|for|on|in|to) (?P<object>.+)", re.I)
_NOUN_LAST = re.compile(rf"(?P<object>.+?)(?: bug)? (?P<noun>{_NOUN})(?:e?s)?", re.IGNORECASE)
# Each is a command that tells of the code, and the same change told by its result.
_RESULTS = [
    (re.compile(pattern, re.IGNORECASE), result)
    for pattern, result in (
        (r"^clean-?up (?!of\b)", "Clean up "),
        (r"^optimi[sz]es? (?!for\b|away\b|.*\b(?:memory|size|performance|usage|and)\b)", "Improve the performance of "),
        (r"^(?:actually|just|finally) ", ""),
        (r"^shutdown (?!of\b)", "Shut down "),
        (r"\b(be|is|are|was|were)( \w+ly)? shutdown\b", r"\1\2 shut down"),
        (r"^(ensure[sd]?) (?!that\b)(?=(?:(?!that |wh|if |after |before |so )\S+ ){1,8}(?:is|are)\b)", r"\1 that "),
        (r"^supports? (?!for\b|to\b)", "Add support for "),
        (
            r",? and (?:(?:add|update|fix)\w* )?(?:an? |some |the )?(?:\w+ )?(?:tests?|docs|refactoring)$",
            "",
        ),
        (
            r"^(fix\w*) (?:the |an? )?(?:bug|issue) that (?=the |an? |\S+ (?:is|are|does|can))",
            r"\1 a bug where ",
        ),
        (r"^(rename .+?) -+> ", r"\1 to "),
        (r" in [\w/-]+\.(?:go|py|[jt]sx?)$", ""),
        (
            rf"^(?:avoid|prevent)s? (?=(?:(?!from\b|when\b|to\b|\w+ing\b)\S+ ){{0,4}}{_SYMPTOM})(?!.* from \w+ing)",
            "Fix ",
        ),
        (r"^(?:avoid|prevent)s? (?=duplicate|stale|spurious)", "Fix "),
    )
]
_PREVENTS = re.compile(r"(?:prevent|stop)s? (?P<subject>(?!users?\b)\S+(?: \S+){0,7}?) from (?P<verb>\w+ing)\b", re.I)
_BARE_NOT = re.compile(r"(?<!\bis)(?<!\bare)(?<!\bdo)(?<!\bdoes)(?<!\bcan)(?<!\bto) not ([a-z]+) ")
_CIRCUMSTANCES = word_set("after before during if on upon when while")
_CURE = re.compile(
    rf"(?P<means>[^,;]+?),? to (?:avoid|prevent|fix) (?!.* from \w+ing)"
    rf"(?P<fault>(?:(?!\w+ing\b)\S+ ){{0,4}}(?:{_SYMPTOM}|(?:issue|bug|error|failure)s?\b)[^,;]*)"
)
_COMPLAINT = re.compile(
    r"(?:crashes|panics|hangs|leaks|fails|s (?:crash|hang|fail)|cannot|can't|(?:is|are|does|do)(?: not|n't))\b"
)
_HEADLINE = re.compile(r"(?P<subject>[A-Za-z][\w-]+) (?:to )?(?P<verb>[a-z]+) (?P<rest>\S+ .+)")
_EMPTY = word_set(
    "bug bugs issue issues problem problems thing things stuff code change changes update updates fix fixes minor "
    "small misc various few more new some wip work feedback review comments file files logic improvements tweaks patch "
    "address nits apply suggestions "
    "initial commit branch merge main master up version pr error errors followup follow-up try cleanup cleanups"
)
_NO_SUBJECT = re.compile(r"#?\d+|[\w./-]+\.(?:go|py|[jt]sx?|rs|java|c|ya?ml|json|sh)")
_FEWEST_TOPIC_WORDS = 4


def from_title(text: str, kind: Kind) -> str | None:
    """A sentence, in no particular tense; None when the title is only a topic or says nothing."""
    if not leading_verb(text) and not Note(text).is_english:
        return text
    text = _in_sentence_case(without_lead_in(text))
    if is_vague(text):
        return None
    text = as_result(text, kind)
    if NEGATED.match(text) or leading_verb(text):
        return text
    if is_clause(text):
        is_complaint = _COMPLAINT.search(text) and not re.search(r"\b(?:no longer|now|should|must)\b", text)
        return f"Fix a bug where {lowered(text)}" if kind is Kind.FIX and is_complaint else text
    if nominal := _NOUN_FIRST.fullmatch(text) or _NOUN_LAST.fullmatch(text):
        return f"{_NOUNS_FOR_VERBS[nominal['noun'].lower()]} {lowered(nominal['object'])}"
    if re.match(r"(?i)new |support for |.* support(?: for .*)?$", text):
        return f"Add {lowered(text)}"
    headline = _HEADLINE.fullmatch(text)
    if headline and headline["verb"] in CHANGE_VERBS | {"sync"} and headline["rest"].split()[0] not in ("for", "of"):
        verb = verb_of(headline["verb"])
        return f"{headline['subject']} now {verb.third if verb else headline['verb']} {headline['rest']}"
    if kind in (Kind.FIX, Kind.SECURITY) or _FAULT.search(text):
        return f"Fix {lowered(text)}"
    is_thing = kind is Kind.FEATURE and _EMPTY.isdisjoint(re.findall(r"\w+", text.lower()))
    return f"Add {lowered(text)}" if is_thing else None


def from_topic(text: str, folders: set[str]) -> str | None:
    """A title that only names a thing, and does so in full, names what the pull request adds.

    An unknown first word may be a misspelt verb, unless it is one of the changed `folders`.
    """
    words = text.lower().split()
    if len(words) > 2 and may_be_command(text) and not is_vague(text):
        # As a command it is a sentence already, and no reading of it makes that untrue.
        return text
    could_be_command = any(word in USUAL_VERBS | FUNCTION_WORDS for word in words[:2])
    is_name = len(words) >= _FEWEST_TOPIC_WORDS and _EMPTY.isdisjoint(words) and not could_be_command
    opens_a_name = is_name and (
        parts_of_speech(words[0]) & {"adj", "noun"} or not text.split()[0][1:].islower() or words[0] in folders
    )
    return f"Add {lowered(_in_sentence_case(text))}" if opens_a_name else None


def as_result(text: str, kind: Kind) -> str:
    for command, result in _RESULTS:
        text = command.sub(result, text, count=1)
    if fixed := re.match(r"(?i)fix(?:e[sd])? (?!(?:an? |the )?(?:bug|issue)\b)(.+)", text):
        return _fix_of(fixed[1]) or text
    if (cure := _CURE.fullmatch(text)) and leading_verb(cure["means"]):
        return f"Fix {cure['fault']} by {lowered(in_tense(cure['means'], 'gerund'))}"
    prevented = _PREVENTS.match(text) if kind is Kind.FIX and " and " not in text else None
    if prevented and (verb := verb_of(prevented["verb"]) if prevented["verb"] != "being" else None):
        return f"Fix a bug where {prevented['subject']} could {verb.base}{text[prevented.end() :]}"
    return text


def _fix_of(fault: str) -> str | None:
    """Mends the ways in which "Fix" is often followed by something that cannot be its object."""
    if (bare := _BARE_NOT.search(fault)) and (mended := _with_verb_mended(fault, bare)):
        return mended
    words = main_clause(fault.split())
    is_plain = not re.search(r"""[,:"`]| to | by |(?<!on )(?:warning|error|message)s?$""", " ".join(words))
    is_complaint = has_finite_verb(words) and not re.search(r"\b(?:now|longer|should|must)\b", fault)
    return f"Fix a bug where {fault}" if is_plain and is_complaint else None


def _with_verb_mended(fault: str, bare: re.Match[str]) -> str | None:
    """For "X not retry" and "X not retried"."""
    verb, subject, rest = verb_of(bare[1]), fault[: bare.start()].split(), fault[bare.end() :].split()
    # "File not found" is the name of an error.
    if not verb or not subject or bare[1] in ("found", "bound"):
        return None
    if verb.form == "base" and verb.base != verb.past:
        return f"Fix {fault[: bare.start(1)]}{verb.gerund}{fault[bare.end(1) :]}"
    # In "handling of files not owned by root", the participle tells which files, not what is wrong.
    is_simple = FUNCTION_WORDS.isdisjoint(subject) and not any(it.endswith("ing") and it != "pending" for it in subject)
    if verb.form != "past" or not is_simple or not rest or rest[0] not in _CIRCUMSTANCES or has_finite_verb(subject):
        return None
    is_plural = subject[-1].endswith("s") and not subject[-1].endswith(("ss", "us"))
    return f"Fix a bug where {' '.join(subject)} {'were' if is_plural else 'was'}{fault[bare.start() :]}"


def without_lead_in(text: str) -> str:
    """What is left of "This PR adds X" is "adds X"."""
    lead = _LEAD_IN.match(text) or _LATE_LEAD_IN.search(text)
    return text[lead.end() :] if lead and leading_verb(text[lead.end() :]) else text


def is_vague(text: str) -> bool:
    first, *rest = re.findall(r"[\w.#/-]+", text.lower()) or [""]
    words = rest if verb_of(first) else [first, *rest]
    return not rest or all(it in FUNCTION_WORDS or it in _EMPTY or _NO_SUBJECT.fullmatch(it) for it in words)


def lowered(text: str) -> str:
    """For use in mid-sentence. A name keeps its capital."""
    first = text.partition(" ")[0]
    is_ordinary = first.istitle() and (parts_of_speech(first.lower()) or first.lower() in FUNCTION_WORDS)
    return text[0].lower() + text[1:] if is_ordinary else text


def _in_sentence_case(text: str) -> str:
    """A short run of capitals may be a name; a long one is a title's custom."""
    words = text.split()
    weighty = [word for word in words if word.lower() not in FUNCTION_WORDS]
    if len(weighty) < 5 or any(word[0].islower() for word in weighty):
        return text
    return " ".join([words[0], *map(lowered, words[1:])])
