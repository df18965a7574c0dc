"""Learns the formats of a changelog from its last releases."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from bot.change.kinds import NAMES, Kind, as_kind_name, kind_named
from bot.history.read.markups import changelog_markup
from bot.model.origin import Markup
from bot.release.forms import REST, date_fields
from bot.release.layout import DATE, DEFINITION, Layout, PlacedHeading
from bot.settings.config import ChangelogSettings
from bot.text.entry import split_entry
from bot.text.references import TICKET
from bot.text.shapes import parts_of
from bot.text.versions import VERSION, release_key, series_of

_RELEASES = 12
_ENTRIES = 60
_MOST_SECTIONS = 20
_DATE_ORDERS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y")
_OPENING = re.compile(
    r"""(?P<marker> [ ]{0,3} [-*+] [ ]{1,4} )
        (?P<tag> (?P<open> \*{0,2} \[ ) (?P<kind> [A-Z][A-Za-z ]{2,14} ) (?P<close> \] \*{0,2} :? [ ] ) )?""",
    re.VERBOSE,
)
_BOLD_SCOPE = re.compile(r"\*\*([^*:]{1,40})(?::\*\*|\*\*:) ")
_COMMIT = re.compile(r"\b(?=\d*[a-f])[0-9a-f]{7,40}\b")
_DOCS = ("docs", "doc", "documentation", "documented")
# Commit types that have sections of their own in generated changelogs.
_TYPES = {"chores": "chore", "refactoring": "refactor", "tests": "test", "reverts": "revert", "build": "build"}
_PLAIN_RST = {"heading": "{version} ({date})\n---", "section": "", "entry": "- {text} {credit}"}
_CATCH_ALL = ("changed", "improvement", "enhancement", "other", "change", "misc", "miscellaneous")


def learn_form(text: str, name: str) -> dict[str, Any]:
    """The keys of `changelog` that give releases like the last ones. There are none if it has no release."""
    layout = Layout(text, name)
    releases = layout.releases[:_RELEASES]
    if not releases:
        return {}
    spans = [layout.under(release) for release in releases]
    items = [layout.text_of(item) for span in spans for item in layout.items_in(span)]
    learnt: dict[str, Any] = {"heading": _heading_format(layout, releases)}
    if any(title.words == "Changes by Kind" for title in layout.titles):
        return {"form": "kubernetes"}
    if _most(re.match(rf"- \[`{TICKET}`\]", item) for item in items):
        return {"form": "kotlin"}
    if layout.unreleased:
        # It may have a section that the last releases had no use for.
        spans.append(layout.under(layout.unreleased))
    if items:
        learnt |= _sections(layout, spans, items) | _entry_format(layout, items[:_ENTRIES])
    return {key: value for key, value in learnt.items() if _is_valid(key, value)}


def settings_for(settings: ChangelogSettings, name: str, text: str) -> ChangelogSettings:
    """The settings with which to write into a file. Formats in another markup give way to the file's own."""
    is_rst = changelog_markup(text, name) == "restructuredtext"
    is_underlined = "\n" in (settings.heading or "").strip().partition("\n\n")[0]
    if not is_rst:
        return settings.built_in(settings.form) if settings.markup is Markup.RESTRUCTUREDTEXT else settings
    formats = {} if is_underlined else _PLAIN_RST | learn_form(text, name)
    return ChangelogSettings.model_validate(settings.model_dump() | formats | {"path": "CHANGELOG.rst"})


def _is_valid(key: str, value: Any) -> bool:
    with suppress(ValueError):
        return bool(ChangelogSettings.model_validate({key: value}))
    return False


def _most(signs: Iterable[object]) -> bool:
    votes = [bool(sign) for sign in signs]
    return sum(votes) > len(votes) / 2


def _commonest(forms: Iterable[str]) -> str:
    """The commonest of the forms, which come newest first. The newest wins a tie."""
    return next((form for form, _ in Counter(forms).most_common(1)), "")


def _heading_format(layout: Layout, releases: Sequence[PlacedHeading]) -> str:
    # Candidates and patch releases are often set lower or smaller, and carry remarks.
    final = [title for title in releases if release_key(title.release or "")[1]] or list(releases)
    nesting = layout.nesting_release()
    alike = [title for title in final if nesting and title.level == nesting.level] or final
    return _commonest(_one_heading(layout.text_of(title.lines), title.release or "") for title in alike[:5])


def _one_heading(heading: str, release: str) -> str:
    heading = re.sub(r"(?<=/compare/)\S+?(?=\.{2,3})", "{previous}", _short_rules(heading))
    version = release.lstrip("vV")
    if not DATE.fullmatch(version) or "." in version:
        # The versions of other packages may follow, as in 1.4.0/0.9.0.
        heading = re.sub(rf"(?<![\d.]){re.escape(version)}(?:/{VERSION})*(?![\w.]\w)", "{version}", heading)
        if "." in version:
            heading = re.sub(rf"(?<![\d.]){re.escape(series_of(version))}(?!\d)", "{series}", heading)
    return DATE.sub(lambda found: _date_format(found[0]), heading)


def _short_rules(heading: str) -> str:
    """Shorten the lines under and over a title, which are stretched again when it is written."""
    return "\n".join(line[:3] if len(set(line)) == 1 else line.rstrip() for line in heading.split("\n"))


def _date_format(written: str) -> str:
    pieces = re.split(r"(\W+)", written)
    plain = " ".join(piece.rstrip("stndrh") if piece[0].isdigit() else piece for piece in pieces[::2])
    for order in _DATE_ORDERS:
        with suppress(ValueError):
            fields = date_fields(datetime.strptime(plain, order).date())
            is_spelt = "b" in order.lower()
            choices = {
                "%Y": ["year"],
                "%m": ["month"],
                "%B": ["month_name"],
                "%b": ["month_short"],
                "%d": ["day_number", "day_ordinal", "day"] if is_spelt else ["day", "day_number"],
            }
            for at, code in enumerate(order.split()):
                name = next((name for name in choices[code] if fields[name] == pieces[2 * at]), choices[code][0])
                pieces[2 * at] = f"{{{name}}}"
            return "".join(pieces).replace("{year}-{month}-{day}", "{date}")
    return "{date}"


def _sections(layout: Layout, spans: Sequence[range], items: Sequence[str]) -> dict[str, Any]:
    """The format of a section's heading, and the sections: under headings, or as a tag on each entry."""
    titles = [_filled_sections(layout, span) for span in spans if layout.items_in(span)]
    if _most(map(_tag, items)):
        tags = [[_tag(layout.text_of(item)) for item in layout.items_in(span)] for span in spans]
        return {"section": "", "sections": _with_kinds(_in_order([list(filter(None, it)) for it in tags]))}
    if not _most(titles[:5]):
        return {"section": ""}
    titles = [[title for title in found if title.level == min(it.level for it in found)] for found in titles]
    names = [[_section_name(layout, title) for title in found] for found in titles]
    forms = (
        _short_rules(layout.text_of(title.lines)).replace(_section_name(layout, title), "{section}")
        for found in titles[:5]
        for title in found[:1]
    )
    return {"section": _commonest(forms), "sections": _with_kinds(_in_order(names))}


def _filled_sections(layout: Layout, span: range) -> list[PlacedHeading]:
    titles = layout.sections_in(span)
    ends = [*(title.lines.start for title in titles[1:]), span.stop]
    return [title for title, end in zip(titles, ends, strict=False) if layout.items_in(range(title.lines.stop, end))]


def _section_name(layout: Layout, title: PlacedHeading) -> str:
    """The title as it is written, with any emoji, but without what marks it as a heading."""
    return max(layout.lines[title.lines.start : title.lines.stop], key=lambda it: len(set(it))).strip("#*: \t")


def _tag(item: str) -> str:
    opening = _OPENING.match(item)
    return opening["kind"] or "" if opening else ""


def _in_order(releases: Sequence[Sequence[str]]) -> list[str]:
    """The names that recur or tell a kind, each placed before those that it mostly precedes."""
    orders = [list(dict.fromkeys(names)) for names in releases]
    counts = Counter(name for order in orders for name in order)
    usual: list[str] = []
    for name, count in counts.most_common(_MOST_SECTIONS):
        is_new_kind = set(_kinds(name)) - {kind for other in usual for kind in _kinds(other)}
        if len(name) <= 60 and (count > 1 or is_new_kind or len(orders) == 1):
            usual.append(name)
    before = Counter((one, other) for order in orders for at, one in enumerate(order) for other in order[at + 1 :])
    placed: list[str] = []
    for name in usual:
        costs = [
            sum(before[name, it] for it in placed[:at]) + sum(before[it, name] for it in placed[at:])
            for at in range(len(placed) + 1)
        ]
        placed.insert(max(at for at, cost in enumerate(costs) if cost == min(costs)), name)
    return placed


def _kinds(title: str) -> list[str]:
    """The words of a section's title that name kinds, as labels and commit types have them."""
    if "(" in title:
        return []  # As in "Fixed (unstable)", it takes only some of its kind.
    kinds: list[str] = []
    for word in parts_of(title.lower()):
        if word in _DOCS:
            kinds += _DOCS[:3]
        elif name := as_kind_name(word) or _TYPES.get(word):
            kinds.append(name)
    # "Changes" and "improvements" tell a kind only where nothing else does.
    telling = [kind for kind in kinds if kind not in _CATCH_ALL]
    return list(dict.fromkeys(telling or kinds))


def _with_kinds(titles: Sequence[str]) -> dict[str, list[str]]:
    sections = {title: _kinds(title) for title in titles}
    taken = {kind_named([kind]) for kinds in sections.values() for kind in kinds}
    for kinds in sections.values():
        if kinds == ["change"] and len(sections) > 1:
            kinds += [NAMES[kind][0] for kind in (Kind.DEPRECATION, Kind.REMOVAL) if kind not in taken]
    rest = next((kinds for name in _CATCH_ALL for kinds in sections.values() if name in kinds), None)
    if rest is not None:
        rest.append(REST)
    return sections


def _entry_format(layout: Layout, items: Sequence[str]) -> dict[str, str]:
    """Each part of the format is the one that most entries have."""
    markers, tags, scopes, frames, stops = [], [], [], [], []
    for item in items:
        if opening := _OPENING.match(item):
            # Its references come before any list under it.
            text = " ".join(re.split(r"\n\s+[-*+] ", item[opening.end() :])[0].split())
            lead, words, tail = _framing(text)
            scope = _BOLD_SCOPE.match(words)
            markers.append(opening["marker"])
            tags.append(f"{opening['open']}{{section}}{opening['close']}" if opening["tag"] else "")
            scopes.append(scope[0].replace(scope[1], "{scope}") if scope else "")
            frames.append(f"{lead}{{text}}{tail}")
            stops.append(words.endswith("."))
    # A reference that half of the entries forget is still the project's form. One that still holds a number is not.
    referring = [frame for frame in frames if frame != "{text}" and not re.search(r"[#/-]\d+\b(?![-./\w])", frame)]
    frame = _commonest(referring) if len(referring) >= len(frames) / 4 else "{text}"
    scope_form = _commonest(filter(None, scopes)) if sum(map(bool, scopes)) >= len(scopes) / 4 else ""
    stop = "." if _most(stops) and not frame.endswith(".") else ""
    frame = (frame or "{text}").replace("{text}", f"{scope_form}{{text}}{stop}")
    tag = _commonest(filter(None, tags)) if _most(tags) else ""
    return {"entry": _commonest(markers) + tag + frame} | _link_format(layout, frame)


def _framing(text: str) -> tuple[str, str, str]:
    """The formats of what stands before and after an entry's own words, and those words."""
    credit = split_entry(text)

    def general(part: str) -> str:
        part = _COMMIT.sub(lambda found: "{commit}" if len(found[0]) == 40 else "{short_commit}", part)
        if credit.author:
            part = re.sub(rf"(?<=[@/]){re.escape(credit.author)}(?![\w/-])", "{author}", part)
        return re.sub(rf"(?<!\d){credit.pr}(?!\d)", "{number}", part) if credit.pr else part

    return general(credit.lead), credit.text, general(credit.tail)


def _link_format(layout: Layout, frame: str) -> dict[str, str]:
    """Where an entry's number is a link that is defined elsewhere, the format of that definition."""
    label = re.search(r"\[([^\[\]]*)\{number\}\](?![(\[])", frame)
    if not label:
        return {}
    forms = []
    for found in filter(None, map(DEFINITION.fullmatch, layout.lines)):
        number = found["label"].removeprefix(label[1])
        if number.isdigit():
            forms.append(found[0].rstrip().replace(number, "{number}"))
    return {"link": _commonest(forms[:_ENTRIES])} if forms else {}
