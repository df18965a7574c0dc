"""Finding what a text refers to or credits: pull requests, tickets, commits and people, in any markup."""

import re
from collections.abc import Iterator
from typing import Literal, cast

from bot.model.values import value_class
from bot.text.patterns import regex

# Standards, algorithms and advisories are named like tickets, and `GH-12` is GitHub's own number.
_NO_TRACKER = "GH|CVE|GHSA|CWE|UTF|SHA|AES|RSA|ISO|TLS|HTTP|FIPS|IEEE|PKCS|ECMA|RFC|PEP|JSR|JDK"

TICKET = rf"(?-i:(?<![\w-])(?!(?:{_NO_TRACKER})-)[A-Z][A-Z0-9]{{1,9}}-\d{{1,9}}(?![\w-]))"
"""The pattern of a ticket's id. It has no groups, and may stand in any other pattern."""

CLOSES = r"(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?)"
"""The pattern of the words with which GitHub closes an issue, in lower case."""

_ADDRESS = r"[^\s()<>]{0,200}+"
_NUMBER = r"(?:(?:[\w.-]{1,40}+/)?[\w.-]{0,60}+\\?\#|(?i:gh)-|PR\ ?\#?|!)[0-9]{1,9}\b"
_PULL_ADDRESS = r"https?://[^\s()\[\]]{1,200}?/(?:pull|issues|merge_requests)/[0-9]{1,9}\b"
_LOGIN = r"@[\w-]{1,39}+(?:/[\w-]{1,39}+)?(?:\\?\[bot\\?\])?"
_HASH = r"(?=[a-f]*+[0-9])(?=[0-9]*+[a-f])[0-9a-f]{7,40}+\b"


def _linked(label: str) -> str:
    """Make the pattern of the label as a link in Markdown or reStructuredText, or on its own."""
    return rf"""
        \[[ `]?(?:{label})`?\] (?: \({_ADDRESS}\) | \[[\w\#@-]{{0,40}}+\] )?
      | \[\[(?:{label})\]\]\({_ADDRESS}\)
      | `(?:{label}) (?:\s*+<{_ADDRESS}>)? `__?
      | {label}
    """


def _role(names: str, label: str) -> str:
    """Make the pattern of a role of Sphinx, as reStructuredText or MyST writes it."""
    return rf"[:{{](?:{names})[:}}]`{label}`"


_REFERENCE = regex(
    rf"""
    (?<![\w/&`]) (?<!\]\() (?=[\[`:{{@\#!\\<]|\S{{0,200}}?[\d\#]|PR|Contributed|Courtesy|Patch)
    (?: (?P<commit> \[`?[0-9a-f]{{7,40}}`?\]\((?![^\s()]*/(?:pull|issues)/\d++\)){_ADDRESS}\)
          | {_linked(_HASH)} | `{_HASH}` | {_role("commit", "[0-9a-f]{7,40}")} )
      | (?P<number> {_linked(_NUMBER)} | \[`?[0-9]{{1,9}}`?\]\({_ADDRESS}\) | <?{_PULL_ADDRESS}>?
          | \[(?i:pr|issue|[a-z]{{2,12}}+\ \#[0-9]{{1,9}}|(?:pr|issue|bug)\ [0-9]{{1,9}})\]\({_PULL_ADDRESS}\)
          | {_role(r"(?:gh-?)?(?:pr|pull|issue)|gh|bug|ticket", "[0-9]{1,9}")} )
      | (?P<ticket> {_linked(TICKET)} )
      | (?P<person> {_linked(_LOGIN)} | {_role("user|ghuser", r"[^`]{1,80}+")}
          | \[[^\[\]]{{1,40}}+\]\(https://github\.com/[\w-]{{1,39}}+/?\) )
      | (?P<signature> (?:Contributed|Patch)\ by\s(?:[^.()\[\]\n\#]|\.(?=\w)|\[[^\]\#]++\]\({_ADDRESS}\)){{1,120}}+ )
      | (?P<sigs> \[SIGs?\ [^\[\]]{{1,400}}+\] | Courtesy\ of\ SIG[\w ,-]{{1,300}}+ )
    )
    """,
    re.VERBOSE,
)
_SIGN = regex(r"[\[`@0-9CP]")
_OTHERS_ISSUE = regex(r"[\[ `\\]*+[^#\]]*[^#\]\s]#.*/issues/")
_DIGITS = regex(r"(?<![0-9])0*([1-9][0-9]{0,8})(?=>?$|`|\]|\s*<)")
_LINKED_PULL = regex(r"/(?:pull|merge_requests)/([1-9][0-9]{0,8})\b")
_NAME = regex(rf"{_LOGIN}|(?<=[`<])[\w-]{{1,39}}(?=>?`$)|(?<=github\.com/)[\w-]{{1,39}}")

ReferenceKind = Literal["number", "ticket", "commit", "person", "signature", "sigs"]


@value_class
class Reference:
    kind: ReferenceKind
    text: str
    """As written, with its link."""
    start: int
    end: int

    @property
    def is_linked(self) -> bool:
        """Whether markup sets it apart from the words around it."""
        return self.text[0] in "[`:{"

    @property
    def is_pull(self) -> bool:
        """Whether it says that it is a pull request. A plain number may as well be an issue."""
        return bool(linked_pull(self.text)) or self.text.lstrip("[`:{").lower().startswith(("pr", "pull"))

    @property
    def number(self) -> int | None:
        """The number of the pull request or issue, unless it is an issue of another repository."""
        is_own = self.kind == "number" and (self.is_pull or not _OTHERS_ISSUE.match(self.text))
        found = is_own and (linked_pull(self.text) or _DIGITS.search(self.text))
        return int(found[1]) if found else None

    @property
    def login(self) -> str | None:
        found = _NAME.search(self.text) if self.kind in ("person", "signature") else None
        return found[0].lstrip("@").replace("\\", "") if found else None


def _reference(found: re.Match[str]) -> Reference:
    return Reference(cast(ReferenceKind, found.lastgroup), found[0], *found.span())


def references_in(text: str, start: int, end: int) -> Iterator[Reference]:
    # The long pattern is slow on plain words, so it starts at the first word that could be in a reference.
    sign = _SIGN.search(text, start, end)
    if sign:
        yield from map(_reference, _REFERENCE.finditer(text, max(start, text.rfind(" ", start, sign.start())), end))


def reference_at(text: str, at: int) -> Reference | None:
    found = _REFERENCE.match(text, at)
    return _reference(found) if found else None


def linked_pull(text: str) -> re.Match[str] | None:
    """Find the first address of a pull request. Its number is group 1."""
    return _LINKED_PULL.search(text)
