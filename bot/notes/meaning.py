"""What a block's words say: no note, a note still to come, or one that requires action."""

import re

from bot.model.text import Edit, apply_edits
from bot.text.markdown import Source

_NONE_WORD = r"(?:none|n/a|n\.a)"
_NONE = re.compile(
    rf"{_NONE_WORD}|na|no|nil|null|nope|nothing|not (?:applicable|needed|required)|none (?:needed|required)"
    r"|no[ _-]notes?|release-notes?[ :-]+none"
    r"|no (?:release[ -]?notes?|notes?|changelog(?: entry)?)(?: (?:is |are )?(?:needed|required|necessary))?"
    r"|no user[ -](?:facing|visible) changes?|无|なし",
    re.IGNORECASE,
)
# "NONE (tests only)" gives a reason. "None of the flags ..." and "NONE, except that ..." tell a user something.
_NONE_AND_MORE = re.compile(
    rf"(?:{_NONE_WORD}(?! of\b)|no(?=,)|no release[ -]?notes?(?: needed| required)?)(?![\w-])"
    r"[\"'`*]*+([\s,;:.–—-]*+)(.+)",
    re.IGNORECASE | re.DOTALL,
)
_REASON = re.compile(
    r"\b(?:tests?|testing|e2e|ci|docs?|documentation|refactor\w*|internal|clean-?up|typos?|comments?|scripts?|tooling"
    r"|user[ -](?:facing|visible)|no (?:functional|behaviou?r(?:al)?|changes?)"
    r"|unreleased|not (?:yet )?released|covered)\b",
    re.IGNORECASE,
)
_NEWS = re.compile(r"\b(?:except|but|however|action required|deprecat\w+)\b", re.IGNORECASE)
_EXPLAINS = re.compile(r"(?:this|it|only|just|no|not|tests?|internal|docs?|ci|refactor\w*|clean-?up)\b", re.IGNORECASE)
_NONE_LINE = re.compile(rf"^[ \t]*[\"'`]?{_NONE_WORD}[\"'`.]*[ \t]*(?:\n+|\Z)", re.IGNORECASE | re.MULTILINE)
_PLACEHOLDER = re.compile(
    r"(?:tbd|tba|tbc|todo|to do|fixme|wip)(?: ?[:(].*| - .*)?|x{3,}|pending|placeholder|replace ?me|coming soon"
    r"|to be (?:determined|decided|added|written|done|filled(?: in)?)|will (?:add|update|fill in)(?: later| soon)?"
    r"|(?:(?:add|enter|insert|write|put) )?(?:(?:your|a|the) )?(?:extended )?(?:release[ -])?notes?"
    r"(?: (?:goes )?here)?",
    re.IGNORECASE,
)
_WRAPPING = " \"'`*_-/.!?…<>[]()“”‘’。\u200b\ufeff"

_ACTION_REQUIRED = re.compile(r"(?<![a-z])actions?(?:[ \n_-]+| (?:is|are) )required(?![a-z])", re.IGNORECASE)
_DENIED_BEFORE = re.compile(
    r"\b(?:no|not|without|zero|never|\w+n['’]t)"
    r"(?:[\s*_]+(?:an?|any|be|further|additional|extra|other|special|specific|immediate|manual|explicit|direct"
    r"|user|users|operator|admin|administrator|customer|end-user|upgrade|migration|or|longer))*[\s*_\"'`\[-]+\Z",
    re.IGNORECASE,
)
_DENIED_AFTER = re.compile(r"[*_\]]*[ \t]*[:?=-][*_ \t]*(?:none|no|n/a|false)[*_ \t]*(?:[.)\n]|\Z)", re.IGNORECASE)


def without_comments(text: str) -> str:
    if "<!--" not in text:
        return text.strip()
    return apply_edits(text, (Edit.delete(*span) for span in Source(text).comments())).strip()


def _bare(text: str) -> str:
    return " ".join(text.split()).strip(_WRAPPING)


def is_none(text: str) -> bool:
    if len(text) > 300:
        return False
    if _NONE.fullmatch(_bare(text)) or (text and not _NONE_LINE.sub("", text)):
        return True
    match = _NONE_AND_MORE.fullmatch(text.lstrip(_WRAPPING))
    if not match or _NEWS.search(match[2]):
        return False
    gap, more = match.groups()
    if more.startswith("(") and more.rstrip(".").endswith(")"):
        return True
    # After a mark on the same line it is a reason. Otherwise it may as well be a note, and must sound like one.
    return bool(_REASON.search(more) and (_EXPLAINS.match(more) or (gap.strip() and "\n" not in gap)))


def is_placeholder(text: str) -> bool:
    if not text or len(text) > 120:
        return False
    in_angle_brackets = re.fullmatch(r"<[\w ,.'-]+>", text)
    return not _bare(text) or bool(in_angle_brackets or _PLACEHOLDER.fullmatch(_bare(text)))


def stray_none(text: str) -> Edit | None:
    """The removal of a first or last line that says NONE in a block that holds a note."""
    for match in _NONE_LINE.finditer(text):
        before = text[: match.start()].rstrip() if match.end() == len(text) else None
        if match.start() == 0 and before is None:
            return Edit.delete(0, match.end())
        # A line that ends the sentence above it, as in "the default is now\nNone", is part of the note.
        if before and (before.endswith((".", "!")) or text[len(before) : match.start()].count("\n") > 1):
            return Edit.delete(len(before), len(text))
    return None


def requires_action(text: str) -> bool:
    return any(
        not _DENIED_BEFORE.search(text[max(0, match.start() - 60) : match.start()])
        and not _DENIED_AFTER.match(text, match.end())
        for match in _ACTION_REQUIRED.finditer(text)
    )
