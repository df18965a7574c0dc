"""Telling an entry's own words from the pull request, author, SIGs and tracker ids around them."""

import re
from dataclasses import dataclass

from bot.change.tickets import TICKET
from bot.text.english.words import word_set

# A credit is looked for in this many characters at the end of a text.
_TAIL = 1_000

_TARGET = r"\]\([^\s()]{0,200}+\)"
_LABEL = r"\](?:\[[\w#@-]{0,40}+\])?"
_NUMBER = r"(?:(?:[\w.-]{1,40}/)?[\w.-]{0,60}#|GH-|PR ?#?)\d{1,9}\b"
_PULL_URL = r"https?://[^\s()\[\]]{1,200}?/(?:pull|merge_requests)/\d{1,9}\b"
_REFERENCE = rf"(?:\[`?(?:{_NUMBER}|\d{{1,9}}(?={_TARGET}))`?(?:{_TARGET}|{_LABEL})|{_NUMBER}|{_PULL_URL})"
_LOGIN = r"@[\w-]{1,39}(?:/[\w-]{1,39})?(?:\\?\[bot\\?\])?"
_PERSON = rf"(?:\[ ?{_LOGIN}(?:{_TARGET}|{_LABEL})|{_LOGIN})"
_COMMIT = rf"\[`?[0-9a-f]{{7,40}}`?{_TARGET}"
_GAP = r"(?:[\s,;]|and\b|by\b){0,8}+"
_CREDIT = re.compile(
    rf"(?P<credit>\({_REFERENCE}\) (?:\({_PERSON}\)|(?:by )?{_PERSON})"  # (#1) by @a
    rf"|\(\s?(?:(?:{_REFERENCE}|{_PERSON}){_GAP}){{1,12}}+\)"  # (#1, @a)
    rf"|\bby {_PERSON}(?:(?:,| and| with) {_PERSON}){{0,8}}+ in {_REFERENCE}"  # by @a in #1
    rf"|(?<!\S)(?P<bare>(?:{_REFERENCE}[ ,]{{0,2}}+){{1,8}}+))"  # #1 #2
    rf"(?: ?\({_COMMIT}\))?\.?"  # Then perhaps a commit,
    r"(?:\s{0,4}\[SIGs? (?P<sigs>[^\[\]]{1,400}+)\]| Courtesy of (?P<courtesy>SIG[\w ,-]{1,300}+))?\Z"  # and SIGs.
)
# Where a credit can begin, so that the long pattern is tried in few places.
_OPENING = re.compile(
    r"\((?=\s?(?:[\[#@]|GH-|PR|[\w./-]{1,100}#|https?:\S{1,200}/pull/))|by (?=\[?@)| (?=\S{0,100}?(?:#|GH-|/pull/)\d)"
)
_ONLY_SIGS = re.compile(r"\[SIGs? ([^\[\]]{1,400})\]\Z")
# After one of these, a bare reference is part of the sentence.
_LEADS_TO_REFERENCE = word_set(
    "see in of to by from with and or for at issue issues pr prs fix fixes fixed closes revert reverts reverted"
)
_LINKED_PULL = re.compile(r"/(?:pull|merge_requests)/(\d{1,9})\b")
_MARKED_NUMBER = re.compile(r"[(\[]#(\d{1,9})(?:\)|, ?@|\](?!\())")
_ANY_NUMBER = re.compile(r"(?:#|GH-|PR ?|\[)(\d{1,9})\b")
_ISSUE_ELSEWHERE = re.compile(r"\[[\w./-]++#\d++\]\([^\s()]*?/issues/[^\s()]*+\)")
_AUTHOR = re.compile(rf"(?<![\w/]){_LOGIN}")

_LEADING_ID = re.compile(rf"(?:\[`?(?:{TICKET}|GH-\d{{1,9}})`?{_TARGET}[\s,/&]{{0,4}}+){{1,20}}+(?:[:–—]\s*|- )?")
_LEADING_PULL = re.compile(rf"\[`?#\d{{1,9}}`?{_TARGET}:?\s+")
_KOTLIN_OPENING = re.compile(rf"\[`(?:{TICKET}|#\d{{1,9}})`{_TARGET}[\s,]")
_MARKED_ID = re.compile(rf"(?:(?<=[\[(/])|(?<=\[`)|\A){TICKET}")


@dataclass(frozen=True, slots=True)
class Credited:
    text: str
    pr: int | None = None
    author: str | None = None
    sigs: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    marked: bool = False
    """It had a trailing credit or a leading link, as opposed to a link among its words."""


def read_credit(entry: str) -> Credited:
    """Split a changelog entry into its own words and what credits them."""
    text, credit = _cut_trailing(entry)
    if credit is None and "\n" in entry:
        text, credit = _cut_inner(entry)
    is_kotlin = _KOTLIN_OPENING.match(entry) and not (credit and "[@" in credit["credit"])
    if is_kotlin:
        text, credit = entry, None  # That form has no credits, so what looks like one is part of the text.
    marks, sigs = (credit["credit"], credit["sigs"] or credit["courtesy"]) if credit else ("", None)
    if not credit and (only_sigs := _ONLY_SIGS.search(text[-_TAIL:])):
        text, sigs = text[: -len(only_sigs[0])].rstrip(), only_sigs[1]
    author = _AUTHOR.search(marks)
    ids = tuple(dict.fromkeys(_MARKED_ID.findall(text[:_TAIL] + " " + text[_TAIL:][-_TAIL:])))
    leading = None if author else _LEADING_ID.match(text) or (None if credit else _LEADING_PULL.match(text))
    if leading and leading.end() < len(text):
        text = text[leading.end() :]
        marks += leading[0] if leading.re is _LEADING_PULL else ""
    return Credited(
        text=text,
        pr=_number(marks) or (None if is_kotlin else _linked_pull(text)),
        author=author[0][1:].replace("\\", "") if author else None,
        sigs=_sig_names(sigs or ""),
        ids=ids,
        marked=bool(credit or leading),
    )


def ends_in_credit(text: str) -> bool:
    credit = _cut_trailing(text)[1]
    return credit is not None and "@" in credit["credit"]


def _cut_trailing(text: str) -> tuple[str, re.Match[str] | None]:
    start = max(0, len(text) - _TAIL)
    if text[-1:] not in ")]." and not text[-1:].isalnum():
        return text, None
    for opening in _OPENING.finditer(text, start):
        at = opening.end() if opening[0] == " " else opening.start()
        is_link_target = text.startswith("](http", at - 1)
        if not is_link_target and (credit := _CREDIT.match(text, at)):
            words = text[:at].rstrip()
            if not words or (credit["bare"] and words[-12:].split()[-1].strip("(:").lower() in _LEADS_TO_REFERENCE):
                break
            return words, credit
    return text, None


def _cut_inner(text: str) -> tuple[str, re.Match[str] | None]:
    """Cut a credit from the opening line or paragraph, where older changelogs put it."""
    opening = re.search(r"\n[ \t]*+(?:\n|[-*+] |```)", text)
    for end in dict.fromkeys([text.index("\n"), opening.start() if opening else 0]):
        head = text[:end].rstrip()
        colon = ":" if head.endswith("):") else ""
        words, credit = _cut_trailing(head.removesuffix(colon))
        if credit and not credit["bare"]:
            return words + colon + text[end:], credit
    return text, None


def _number(marks: str) -> int | None:
    found = _LINKED_PULL.search(marks) or _ANY_NUMBER.search(_ISSUE_ELSEWHERE.sub("", marks))
    return int(found[1]) or None if found else None


def _linked_pull(text: str) -> int | None:
    """A pull request linked among the words; one that the entry reverts is not its own."""
    found = _LINKED_PULL.search(text) or _MARKED_NUMBER.search(text)
    if not found or "revert" in text[max(0, found.start() - 150) : found.start()].lower():
        return None
    return int(found[1]) or None


def _sig_names(listed: str) -> tuple[str, ...]:
    names = (name.strip().removeprefix("SIG ") for name in listed.replace(" and ", ",").split(","))
    return tuple(name for name in names if name)
