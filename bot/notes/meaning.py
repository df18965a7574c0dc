"""What a block's words say: no note, a note still to come, or one that requires action."""

import re

from bot.model.text import Edit, Span, apply_edits
from bot.text.markdown import Source
from bot.text.patterns import regex

_NONE_WORD = r"(?:none|n/a|n\.a)"
_NONE = regex(
    rf"""
    {_NONE_WORD} | na | no | nil | null | nope | nothing
    | not\ (?:applicable|needed|required)
    | none\ (?:needed|required)
    | no[ _-]notes?
    | release-notes?[ :-]+none                          # the label or the command
    | no\ (?: release[ -]?notes? | notes? | changelog(?:\ entry)? )
      (?: \ (?:is\ |are\ )? (?:needed|required|necessary) )?
    | no\ user[ -](?:facing|visible)\ changes?
    | 无 | なし                                         # "none" in Chinese and Japanese
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "NONE (tests only)" gives a reason. "None of the flags ..." and "NONE, except that ..." tell a user something.
_NONE_AND_MORE = regex(
    rf"""
    (?: {_NONE_WORD}(?!\ of\b) | no(?=,) | no\ release[ -]?notes?(?:\ needed|\ required)? ) (?![\w-])
    ["'`*]*+            # closing quotes or emphasis
    ([\s,;:.–—-]*+)     # the gap
    (.+)                # what follows
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_REASON = regex(
    r"""
    \b(?: tests? | testing | e2e | ci | docs? | documentation     # work that users do not see
        | refactor\w* | internal | clean-?up | typos? | comments? | scripts? | tooling
        | user[ -](?:facing|visible)                              # a claim that nothing changes for them
        | no\ (?:functional|behaviou?r(?:al)?|changes?)
        | unreleased | not\ (?:yet\ )?released | covered          # another note has it
    )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NEWS = regex(r"\b(?:except|but|however|action required|deprecat\w+)\b", re.IGNORECASE)
_EXPLAINS = regex(r"(?:this|it|only|just|no|not|tests?|internal|docs?|ci|refactor\w*|clean-?up)\b", re.IGNORECASE)
_NONE_LINE = regex(rf"^[ \t]*[\"'`]?{_NONE_WORD}[\"'`.]*[ \t]*(?:\n+|\Z)", re.IGNORECASE | re.MULTILINE)
# A line that ends the sentence above it, as in "the default is now\nNone", is part of the note.
_STRAY_NONE = regex(
    rf"\A{_NONE_LINE.pattern}(?=.)|(?:(?<=[.!])|(?<=\S)(?=[ \t]*+\n[ \t]*+\n))\s*\n{_NONE_LINE.pattern}\Z",
    re.IGNORECASE | re.MULTILINE,
)
_PLACEHOLDER = regex(
    r"""
    (?:tbd|tba|tbc|todo|to\ do|fixme|wip) (?: \ ?[:(].* | \ -\ .* )?      # "TODO: after the review"
    | x{3,} | pending | placeholder | replace\ ?me | coming\ soon
    | to\ be\ (?:determined|decided|added|written|done|filled(?:\ in)?)
    | will\ (?:add|update|fill\ in) (?:\ later|\ soon)?
    | (?:(?:add|enter|insert|write|put)\ )? (?:(?:your|a|the)\ )?         # "Write your release note here"
      (?:extended\ )? (?:release[ -])? notes? (?:\ (?:goes\ )?here)?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_WRAPPING = " \"'`*_-/.!?…<>[]()“”‘’。\u200b\ufeff"
# A longer text is a note, whatever it opens with.
_LONGEST_NONE = 300
_LONGEST_PLACEHOLDER = 120

_ACTION_REQUIRED = regex(r"(?<![a-z])actions?(?:[ \n_-]+| (?:is|are) )required(?![a-z])", re.IGNORECASE)
# What stands before "action required" in "No further user action required".
_DENIED_BEFORE = regex(
    r"""
    \b(?:no|not|without|zero|never|\w+n['’]t)
    (?: [\s*_]+
        (?: an? | any | be | further | additional | extra | other | special | specific | immediate | manual
          | explicit | direct | user | users | operator | admin | administrator | customer | end-user
          | upgrade | migration | or | longer )
    )*
    [\s*_"'`\[-]+ \Z    # spaces, emphasis or an opening quote
    """,
    re.IGNORECASE | re.VERBOSE,
)
# What stands after it in "**Action required**: none."
_DENIED_AFTER = regex(r"[*_\]]*[ \t]*[:?=-][*_ \t]*(?:none|no|n/a|false)[*_ \t]*(?:[.)\n]|\Z)", re.IGNORECASE)
_BREAKING_MARK = regex(
    r"""
    (?: \[\w+\][ ] | [^\n:]{1,60}: (?:\*\*)? [ ] )??              # A tag or a prefix may come first.
    (?P<mark>
        (?: (?:⚠\ufe0f? | 💥 | 🚨 | :warning:) [ ]? )?
        (?: (?: breaking(?:[ -]changes?)? | action[ _-]required ) :  # "breaking:"
          | [*_(\[]{1,3} (?: breaking(?:[ -]changes?)? | action[ _-]required )
            (?: [ ]? (?:⚠\ufe0f? | :warning:) )? [:!]? [*_)\]]{1,3} :?   # "**Breaking Change:**", "[breaking]"
        )
    )
    (?=\s)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BREAKING_TYPE = regex(r"[a-z]+(?:\([^()\n]*\))?(?P<mark>!): ")


def without_comments(text: str) -> str:
    if "<!--" not in text:
        return text.strip()
    return apply_edits(text, (Edit.delete(*span) for span in Source(text).comments)).strip()


def _bare(text: str) -> str:
    return " ".join(text.split()).strip(_WRAPPING)


def is_none(text: str) -> bool:
    """Tell whether the text says that there is no note, with or without a reason."""
    if len(text) > _LONGEST_NONE:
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
    """Tell whether the text only stands in for a note that is still to be written."""
    if not text or len(text) > _LONGEST_PLACEHOLDER:
        return False
    in_angle_brackets = re.fullmatch(r"<[\w ,.'-]+>", text)
    return not _bare(text) or bool(in_angle_brackets or _PLACEHOLDER.fullmatch(_bare(text)))


def stray_none(text: str) -> Edit | None:
    """Make the edit that removes a first or last line of NONE from a block that holds a note."""
    found = _STRAY_NONE.search(text)
    return Edit.delete(*found.span()) if found else None


def requires_action(text: str, by_mark: bool = True) -> bool:
    """Tell whether the text says "action required" or, with `by_mark`, has a breaking mark, without denying it."""
    mark = breaking_mark(text) if by_mark else None
    if mark and "required" not in mark.of(text).lower() and not _DENIED_AFTER.match(f":{text[mark.end :]}"):
        return True
    return any(
        not _DENIED_BEFORE.search(text[max(0, match.start() - 60) : match.start()])
        and not _DENIED_AFTER.match(text, match.end())
        for match in _ACTION_REQUIRED.finditer(text)
    )


def breaking_mark(text: str) -> Span | None:
    """Find the mark with which a note opens to say that the change is breaking, or requires action.

    In a commit type such as `feat!:`, the mark is the `!`.
    """
    match = _BREAKING_MARK.match(text) or _BREAKING_TYPE.match(text)
    return Span(*match.span("mark")) if match else None
