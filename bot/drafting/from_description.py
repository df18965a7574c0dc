"""Choosing, from the author's sentences, the one that states the change and one that gives its effect on a user."""

import re
from collections.abc import Iterator

from bot.change.kinds import Kind
from bot.drafting.from_title import is_vague, lowered, without_lead_in
from bot.text.english.grammar import CHANGE_VERBS
from bot.text.english.titles import is_clause, leading_verb
from bot.text.english.verbs import find_verb
from bot.text.english.words import FUNCTION_WORDS, PREPOSITIONS, word_set

_LONG, _LONGEST = 20, 36
_SHORTEST_START = 40
_LOOKED_AT = 12

_FOR_REVIEWERS = re.compile(
    r"https?://|\w\.(?:go|py|[jt]sx?|rs|java|sh|md)\b|#\d|@\w|\?$|\.\.\.|…|[<>|—]|(?-i:\b(?:I|TODO|WIP|PRs?)\b)"
    r"|\b(?:we|our|us|me|my|please|thanks?|pull request|commits?|review\w*|(?<!to )(?<!ly )tests?|e2e|coverage"
    r"|refactor\w*|follow[ -]?ups?|above|below|following|here|maybe|probably|hopefully|seems?|KEP|discuss\w*|code"
    r"|recently|stuff|bunch|(?:this|the) issue"
    r"|cherry[ -]?pick\w*|backport\w*|rebase\w*|comments?|docs|documentation|vendor\w*|helpers?)\b",
    re.IGNORECASE,
)
_CITATION = re.compile(
    r" \((?:see |fixes |from )?(?:KEP[ -]?\d+|\S*#\d+|https?://\S+)\)"
    r"|,? (?:as )?(?:described|introduced|proposed|outlined|discussed|reported|defined) in (?:the )?"
    r"(?:KEP[ -]?\d+|\S*#\d+)(?=\.?$)",
    re.IGNORECASE,
)
# What follows these can go without leaving the sentence wrong or broken.
_AFTERTHOUGHT = re.compile(
    r", (?:(?:providing|updating|making|matching|keeping|aligning|bringing|similar|consistent|in line|just as)\b"
    r"|which (?:is|was)\b)|; | — | \((?:unlike|like|see|as)\b"
)
_LAST_CLAUSE = re.compile(r",? (?:which|so that) |, (?:so|and|[a-z]+ing) ")
_POINTS_BACK = re.compile(
    r"\b(?:this|these|those|such|also|said)\b|^\S+ (?:it|them|that)\b"
    r"|^(?:it|they|that|so|but|and|however|instead|then|therefore|thus|otherwise|additionally)\b",
    re.IGNORECASE,
)
_HELPS = "allow|let|enable|prevent|avoid|ensure|reduce|mean|make|improve|fix|give|help|measure|save|speed|provide"
_CONSEQUENCE = re.compile(
    rf"(?:(?:this|it)(?P<noun> (?:change|fix|feature|enhancement|option|flag|pr|patch))? )?"
    rf"(?P<rest>(?:now |will )?(?:{_HELPS})(?:e?s|(?<=will )) .+|(?:happen|occur)(?:s|ed|red) when .+)",
    re.IGNORECASE,
)
_BEFORE = re.compile(
    r"(?:(?P<past>previously|until now)|currently|today"
    r"|(?:before|without|prior to) this(?: (?:change|fix|pr|patch))?),? ",
    re.IGNORECASE,
)
_AFTER = re.compile(r"(?:with|after) this(?: (?:change|fix|pr|patch))?, |now,? ", re.IGNORECASE)
_ONCE_ENABLED = re.compile(
    r"^((?:When|If|Once) (?:(?:it|the (?:feature|flag|gate|option)(?: gate)?) is )?(?:enabled|set)),? (?!to\b)"
)
_FOR_USERS = re.compile(
    r"\b(?:now|no longer|previously|used to|by default|(?:users|operators|admins|administrators|consumers|you) can)\b",
    re.IGNORECASE,
)
_SYMPTOM = re.compile(
    r"\b(?:(?:panic|crash|leak|hang|deadlock)(?:e?s|k?ed)?|fail(?:s|ed)|incorrectly|wrongly|silently|stuck)\b"
)
_CURE = re.compile(r"\b(?:should|must|instead|will|fix\w*|now|no longer|prevent\w*|avoid\w*|rather)\b", re.IGNORECASE)
_PART = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+")
_STATING = CHANGE_VERBS - word_set("avoid bump handle move refactor use") | word_set("let limit lock reject")


def stems(text: str) -> set[str]:
    """What a text is about, roughly: the starts of its words, with identifiers in parts."""
    words = (part.lower() for part in _PART.findall(text))
    return {
        re.sub("(?:ies|y|s)$", "", word)[:5] for word in words if word not in FUNCTION_WORDS and not _is_change(word)
    }


def statements(sentences: list[str], topic: str) -> Iterator[str]:
    """The sentences that can stand alone as the note, and tell of the same change as the topic, best first."""
    wanted, own_verb = stems(topic), leading_verb(topic)
    verbs = _STATING | {own_verb.base} if own_verb else _STATING
    found: list[tuple[float, str]] = []
    for position, sentence in enumerate(sentences[:_LOOKED_AT]):
        text = _publishable(without_lead_in(sentence))
        verb = leading_verb(text)
        if not verb or verb.base not in verbs or verb.form == "gerund" or is_vague(text) or _POINTS_BACK.search(text):
            continue
        if text.split()[1] in PREPOSITIONS:
            continue
        shared = len(wanted & stems(text)) / len(wanted) if wanted else float(position == 0)
        # A later sentence is more likely to tell of a part, so it must share more.
        if shared >= (0.7 if position else 0.5):
            found.append((shared - position / 20, text))
    return (text for _, text in sorted(found, key=lambda it: -it[0]))


def effects(sentences: list[str], lead: str, kind: Kind) -> Iterator[str]:
    """The sentences that say what the change does for a user, and that the lead has not said."""
    said = stems(lead)
    follows_change = True
    for sentence in sentences[:_LOOKED_AT]:
        text = _publishable(_consequence(sentence, follows_change) or _contrast(sentence, kind))
        own = stems(text)
        if len(own - said) >= max(3, len(own) / 2) and (
            own & said or text.startswith("This ") or _ONCE_ENABLED.match(text)
        ):
            yield text
        follows_change = bool(leading_verb(without_lead_in(sentence)))


def _consequence(sentence: str, follows_change: bool) -> str:
    """A bare "this" means the change only straight after the change was stated; elsewhere it may mean the bug."""
    match = _CONSEQUENCE.fullmatch(sentence)
    if not match or re.match(r"\w+ (?:this|that|it)\b(?! \w+ \w)", match["rest"]):
        return ""
    means_change = follows_change or match["noun"] or not match.start("rest")
    return f"This {lowered(match['rest'])}" if means_change else ""


def _contrast(sentence: str, kind: Kind) -> str:
    """A sentence on how things were, or on how they are now."""
    if _ONCE_ENABLED.match(sentence):
        return _ONCE_ENABLED.sub(r"\1, ", sentence)
    marker = _BEFORE.match(sentence) or _AFTER.match(sentence)
    text = sentence[marker.end() :] if marker else sentence
    if _POINTS_BACK.search(text) or leading_verb(text):
        return ""
    if marker and marker.re is _BEFORE:
        # What will be, or how the code came to be so, is not how things were for a user.
        if re.search(r"\b(?:will|now|should|was (?:added|introduced|changed|switched))\b", text):
            return ""
        return f"{'Previously' if marker['past'] else 'Without this change'}, {text}"
    if marker or _FOR_USERS.search(text):
        return text if marker or is_clause(text) or "previously" in text else ""
    tells_of_bug = kind is Kind.FIX and _SYMPTOM.search(text) and not _CURE.search(text) and is_clause(text)
    return f"Before this fix, {lowered(text)}" if tells_of_bug else ""


def _publishable(text: str) -> str:
    """The sentence without citations, afterthought and full stop; empty if it is written for reviewers, or is long."""
    text = _CITATION.sub("", text).rstrip(" .!")
    if len(text.split()) > _LONG and (tail := _AFTERTHOUGHT.search(text, _SHORTEST_START)):
        text = text[: tail.start()]
    if len(text.split()) > _LONGEST and (tail := _LAST_CLAUSE.search(text, _SHORTEST_START)):
        text = text[: tail.start()]
    is_whole = not text.endswith((":", ",", ";")) and text.count("`") % 2 == 0 and text.count("(") == text.count(")")
    return text if is_whole and 3 <= len(text.split()) <= _LONGEST and not _FOR_REVIEWERS.search(text) else ""


def _is_change(word: str) -> bool:
    verb = find_verb(word)
    return verb is not None and verb.base in CHANGE_VERBS
