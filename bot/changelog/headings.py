"""What a changelog's headings say: which open a release, and what the others tell of the entries under them."""

import html
import re
from contextlib import suppress
from datetime import datetime

from bot.change.kinds import is_kind_heading
from bot.model.values import value_class
from bot.text.shapes import parts_of
from bot.text.versions import VERSION

LABEL_LEVEL = 7
"""A line such as `BUG FIXES:` acts as a heading below all real ones."""
DATE = re.compile(
    r"""(?<![\w.]) (?: \d{4} [-/. ] \d\d? [-/. ] \d\d?                              # 2024-05-01
                     | \d\d? [-/.] \d\d? [-/.] \d{4}                                # 01.05.2024
                     | [A-Z][a-z]{2,8} \.? [ ] \d\d? (?:st|nd|rd|th)? ,? [ ] \d{4}  # May 1st, 2024
                     | \d\d? (?:st|nd|rd|th)? [ -] [A-Z][a-z]{2,8} ,? [ -] \d{4}    # 1 May 2024
                   ) \b""",
    re.VERBOSE,
)

_LONGEST_TITLE = 200
_LONGEST_LABEL = 150
_LINE_RELEASE_LEVEL = 2
_MOST_WORDS_BY_DATE = 3

_DECORATION = re.compile(
    r""":[\w\\]+: | [\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]                # An emoji,
      | </?[a-z][^<>]*+> | \] (?: \([^()]*+\) | \[[^\[\]]*+\] )? | !?\[    # a tag, all of a link but its words,
      | [*`\\] | (?<!\w)_+ | _+(?!\w)                                    # or a mark of emphasis, code or escape.
    """,
    re.VERBOSE,
)
_ISO_DATE = r"\d{4}-\d\d-\d\d"
_RELEASE = re.compile(
    rf"""
    # "1.2.0 and anything", "Release notes for 1.2.0", "Changelog for widget 1.2.0"
      (?: (?:release(?:\ notes)?|version|changelog|changes|what.s\ new)(?:\ for|\ in)?:?[ ]
        | (?:release\ notes|changelog)\ (?:for|of)\ [\w@/.-]+[ ] )? ({VERSION})(?![\w.])
    # "2024-05-01, Version 1.2.0"
    | {_ISO_DATE}[ ,:(-]+(?:[a-z.]+\ ){{0,2}}({VERSION})(?![\w.])
    # "Widget 1.2.0" and "widget-1.2.0", but not "Upgrading to 1.2.0"
    | (?!.*\b(?:since|for|to|from|of)\b)(?:(?:[\w@/.-]+[ @]){{1,2}}|[a-z][a-z_-]*-)
      ({VERSION})(?:\ release(?:\ notes)?|\ ?[-–—(/].*)?$
    # "2024-05-01"
    | ({_ISO_DATE})$
    # "v12", "r12", "Version 12"
    | (?:version\ |release\ |build\ |(?=[vr]))([vr]?\d{{1,9}})(?:\ ?[-–—(/].*)?$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_A_VERSION = re.compile(rf"(?=[vV]?\d+\.\d+\.\d){VERSION}(?:[ (/–—-]+\d{{4}}[-/]\d\d[-/]\d\d\)?)?")
# A line of plain text has to be nothing but a version, and perhaps its date.
_DATED_VERSION = re.compile(
    rf"unreleased|(?:version |release )?{VERSION}"
    r"(?:[ ,:(/–—-]+(?:[\w ,./-]{0,20}\d{4}[\d-]*|unreleased|tb[da])\)?)?",
    re.IGNORECASE,
)
# As in "4.0.0. / 2024-01-19". Without a date, "1.2. Usage" is a numbered heading.
_STOP_BEFORE_DATE = re.compile(r"(?<=\d)\.(?= [ (/–—-]*\d{4}\b)")
_SPELT_DATES = ("%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y")
_UPCOMING = re.compile(
    r"""(?: (?:upcoming|next|pending) (?:\ (?:release|version|changes))? | not\ yet\ released
          | in\ (?:development|progress) | main | master | head | dev | vnext | snapshot | tb[ad] ) (?:\ \(.*)?""",
    re.IGNORECASE | re.VERBOSE,
)
# What stands in place of a release's date, in its heading or on the line below.
_UNDATED = re.compile(
    r"""
    (?: ^ | [-–—(/:]\ ? | (?<=\d)\  )
    (?: unreleased | not\ (?:yet\ )?released(?:\ yet)? | in\ (?:development|progress) | upcoming | pending | tb[da]
      | \w{4}-(?:xx|mm|\?\?)-[\w?]{2} | \d{4}-\d\d-xx )
    \W*$
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The end of a title such as "2.0.0-SNAPSHOT", "2.0.dev0" or "2.0 (next)". Some projects do ship versions so named.
_IN_THE_MAKING = re.compile(r"(?:[-.( ]dev\d*|[-( ]snapshot|[( ](?:next|main|master))\)?$", re.IGNORECASE)
_URGENT = re.compile(
    r"(?!.*\bno[nt]?\b).*(?:urgent upgrade|actions? required|before upgrading|breaking)", re.IGNORECASE
)
CONTRIBUTORS = r"\W*(?:all\ |(?P<new>new|first.time)\ )?contributors(?:\ (?:to|in|for)\ this\ release)?\W*"
_NO_NOTES = re.compile(
    rf"""(?:table\ of\ )?contents | {CONTRIBUTORS} | checksums | assets | downloads?(?:\ for\ .*)?
      | (?:client|server|node)\ binaries | external\ dependenc.*""",
    re.IGNORECASE | re.VERBOSE,
)
_DEPENDENCIES = re.compile(r"(?:\w+ ){0,2}dependenc(?:ies|y (?:changes|updates|versions))", re.IGNORECASE)
_SIG = re.compile(r"SIG[ -](.{1,40})")


@value_class
class Placement:
    """What the headings above an entry say of it."""

    section: str = ""
    """The title of the nearest one, unless that is the release's."""
    kind: str | None = None
    sigs: tuple[str, ...] = ()
    is_urgent: bool = False
    lists_dependencies: bool = False
    holds_notes: bool = True

    def under(self, title: str) -> "Placement":
        """Add what a further heading says."""
        sig = _SIG.fullmatch(title)
        return Placement(
            section=title,
            kind=title if self.section.lower() == "changes by kind" or is_kind_heading(title) else self.kind,
            sigs=(sig[1],) if sig else self.sigs,
            is_urgent=self.is_urgent or bool(_URGENT.match(title)),
            lists_dependencies=self.lists_dependencies or bool(_DEPENDENCIES.fullmatch(title)),
            holds_notes=self.holds_notes and not _NO_NOTES.fullmatch(title),
        )


def release_opened(title: str, level: int, last_level: int, *, is_first: bool) -> tuple[str | None, int] | None:
    """Tell whether a heading opens a release, given the level of the last version's heading.

    Return the version, which is None for unreleased changes, and the level by which to judge the next heading.
    """
    is_unreleased = (level < 3 and _UPCOMING.fullmatch(title)) or (level <= 3 and "unreleased" in parts_of(title))
    found = _RELEASE.match(_STOP_BEFORE_DATE.sub("", _with_iso_date(title)))
    if found and level <= _deepest_release(found, last_level):
        is_undated = says_unreleased(title) or (is_first and _IN_THE_MAKING.search(title))
        # A major release may be set higher than the ones around it.
        next_level = max(level, 2) if last_level == 2 else level
        return None if is_unreleased or is_undated else found[found.lastindex or 0], next_level
    return (None, last_level) if is_unreleased else None


def _deepest_release(found: re.Match[str], last_level: int) -> int:
    """Return the deepest level at which this title names a release and not a theme. Patches may be set lower."""
    if _ONLY_A_VERSION.fullmatch(found.string) and last_level >= 3:
        return 4
    is_sure = found[1] or (found[3] and DATE.search(found.string))
    return max(last_level, 3) if is_sure else min(last_level, 2)


def plain_title(heading: str) -> str:
    """Return a heading's words, without markup, emoji, or punctuation before them."""
    words = _DECORATION.sub("", html.unescape(heading[: 2 * _LONGEST_TITLE])).split()
    return re.sub(r"^[\W_]+| #+$", "", " ".join(words)[:_LONGEST_TITLE]).rstrip(":_* ")


def _with_iso_date(title: str) -> str:
    for form in _SPELT_DATES if DATE.fullmatch(title) else ():
        with suppress(ValueError):
            return datetime.strptime(title, form).date().isoformat()
    return title


def version_in_title(title: str) -> str | None:
    found = re.search(VERSION, title)
    return found[0] if found else None


def says_unreleased(line: str) -> bool:
    """Tell whether the line ends in words that stand in place of a release's date."""
    return len(line) < _LONGEST_TITLE and bool(_UNDATED.search(line.strip("*_ ")))


def is_date_line(line: str) -> bool:
    """Tell whether the line does no more than date a release, as "Released 2024-05-01" and "Unreleased" do."""
    rest, dates = DATE.subn("", line[:_LONGEST_TITLE])
    return (
        len(rest.split()) <= _MOST_WORDS_BY_DATE and not version_in_title(rest) and (dates > 0 or says_unreleased(line))
    )


def level_of_line(line: str) -> int:
    """Return the level of a line that serves as a heading, such as `BUG FIXES:` or `**1.2.0**`, and otherwise 0."""
    line = line.strip()
    if len(line) > _LONGEST_LABEL or line.endswith("."):
        return 0
    title = plain_title(line)
    is_bold = line.startswith(("**", "__", "<b>", "<strong>"))
    if _DATED_VERSION.fullmatch(title) or (is_bold and _RELEASE.fullmatch(title)):
        return _LINE_RELEASE_LEVEL
    is_label = line.endswith((":", "**")) and (is_kind_heading(title) or title.isupper())
    return LABEL_LEVEL if is_label else 0
