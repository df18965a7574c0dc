"""Choosing, from the author's sentences, the one that states the change and one that gives its effect on a user."""

import re
from collections.abc import Iterator

from bot.drafting.sentences import is_clause, is_vague, leading_verb, without_lead_in
from bot.notes.english.grammar import CHANGE_VERBS
from bot.notes.english.verbs import find_verb
from bot.notes.english.words import FUNCTION_WORDS, word_set

_LONGEST = 40
_LOOKED_AT = 12

_FOR_REVIEWERS = re.compile(
    r"https?://|\w\.(?:go|py|[jt]sx?|rs|java|sh|md)\b|#\d|@\w|\?$|\.\.\.|…|[<>|]|(?-i:\b(?:I|TODO|WIP|PRs?)\b)"
    r"|\b(?:we|our|us|me|my|please|thanks?|pull request|commits?|review\w*|tests?|testing|e2e|coverage|refactor\w*"
    r"|follow[ -]?ups?|above|below|following|here|maybe|probably|hopefully|seems?|KEP|discuss\w*|(?:this|the) issue"
    r"|cherry[ -]?pick\w*|backport\w*|rebase\w*|comments?|docs|documentation)\b",
    re.IGNORECASE,
)
_CITATION = re.compile(
    r" \((?:see |fixes |from )?(?:KEP[ -]?\d+|\S*#\d+|https?://\S+)\)"
    r"|,? (?:as )?(?:described|introduced|proposed|outlined|discussed|reported|defined) in (?:the )?(?:KEP[ -]?\d+|\S*#\d+)(?=\.?$)",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"\b(?:this|these|those|such|also|said)\b|^\S+ (?:it|them|that)\b", re.IGNORECASE)
_CONSEQUENCE = re.compile(
    r"(?:this(?: (?:change|fix|feature|enhancement|option|flag|pr))?|it) (?=(?:now |will )?"
    r"(?:allow|let|enable|prevent|avoid|ensure|reduce|mean|make|improve|fix|give|help|measure|save|speed)s?\b)",
    re.IGNORECASE,
)
_BEFORE = re.compile(
    r"(?:previously|currently|today|until now|(?:before|without|prior to) this(?: (?:change|fix|pr|patch))?),? ",
    re.IGNORECASE,
)
_AFTER = re.compile(r"(?:with|after) this(?: (?:change|fix|pr|patch))?, ", re.IGNORECASE)
_FOR_USERS = re.compile(r"\b(?:now|no longer|(?:users|operators|admins|administrators|you) can)\b", re.IGNORECASE)
_PART = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+")
_PLUMBING = word_set("call wire pass plumb extract move split return check wrap")


def stems(text: str) -> set[str]:
    """What a text is about, roughly: the starts of its words, with identifiers in parts."""
    words = (part.lower() for part in _PART.findall(text))
    return {word.removesuffix("s")[:5] for word in words if word not in FUNCTION_WORDS and not _is_change(word)}


def statements(sentences: list[str], title: str) -> Iterator[str]:
    """The sentences that can stand alone as the note, and tell of the same change as the title, best first."""
    topic = stems(title)
    found: list[tuple[float, str]] = []
    for position, sentence in enumerate(sentences[:_LOOKED_AT]):
        text = _publishable(without_lead_in(sentence))
        verb = leading_verb(text) if text else None
        if not (text and verb) or verb.form == "gerund" or verb.base in _PLUMBING or is_vague(text):
            continue
        if _POINTS_BACK.search(text) or not (text[0].isupper() or position == 0 or not sentence.startswith(text)):
            continue
        shared = len(topic & stems(text)) / len(topic) if topic else float(position == 0)
        if shared >= 0.5:
            found.append((shared - position / 20, text))
    return (text for _, text in sorted(found, key=lambda it: -it[0]))


def effects(sentences: list[str], lead: str) -> Iterator[str]:
    """The sentences that say what the change does for a user, and that the lead has not said."""
    said = stems(lead)
    follows_change = True
    for sentence in sentences[:_LOOKED_AT]:
        text = _publishable(_as_effect(sentence, follows_change))
        own = stems(text)
        if len(own - said) >= 3 and (own & said or text.startswith("This ")):
            yield text
        follows_change = bool(leading_verb(without_lead_in(sentence)))


def _as_effect(text: str, follows_change: bool) -> str:
    """ "This" means the change only straight after the change was stated; elsewhere it may mean the bug."""
    if consequence := _CONSEQUENCE.match(text):
        names_change = len(consequence[0].split()) > 1
        rest = text[consequence.end() :]
        return f"This {rest}" if (follows_change or names_change) and not _POINTS_BACK.search(rest) else ""
    if before := _BEFORE.match(text):
        rest = text[before.end() :]
        is_past = before[0].lower().startswith(("previously", "before", "prior", "until"))
        lead = "Previously" if is_past else "Without this change"
        return f"{lead}, {rest}" if is_clause(rest) or is_past and not _POINTS_BACK.search(rest) else ""
    after = _AFTER.match(text)
    text = text[after.end() :] if after else text
    stands_alone = not _POINTS_BACK.search(text) and not re.match(
        r"(?i)(?:it|they|that|now|so|but|and|however|instead)\b", text
    )
    return (
        text
        if stands_alone and (after or _FOR_USERS.search(text)) and is_clause(text) and not leading_verb(text)
        else ""
    )


def _publishable(text: str) -> str:
    """The sentence without its citations and its full stop; empty if it is written for reviewers, or is long."""
    text = _CITATION.sub("", text).rstrip(" .!")
    is_whole = not text.endswith((":", ",", ";")) and text.count("`") % 2 == 0 and text.count("(") == text.count(")")
    return text if is_whole and 3 <= len(text.split()) <= _LONGEST and not _FOR_REVIEWERS.search(text) else ""


def _is_change(word: str) -> bool:
    verb = find_verb(word)
    return verb is not None and verb.base in CHANGE_VERBS
