"""Turns what a changelog lists as unreleased into the text of a release."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from bot.history.read.outline import item_text
from bot.notes.lines import BULLET
from bot.notes.meaning import is_none, is_placeholder
from bot.notes.paths import takes_entries
from bot.origins.maps import Maps
from bot.release.entry import Entry
from bot.release.forms import Form
from bot.release.layout import Layout, PlacedHeading
from bot.release.maps import no_effect
from bot.release.outcomes import Account, ReleaseOutcome
from bot.text.entry import split_entry
from bot.text.markdown import Source

_NUMBER = re.compile(r"(?:#|GH-|/pull/|:pr:`)(\d{1,9})\b")


@dataclass(frozen=True, slots=True)
class Correction:
    """What an editor's map does to a pull request's entries."""

    number: int
    texts: tuple[str, ...]
    """The entries as the pull request added them, by which those that name no number are known."""
    new_texts: tuple[str, ...]
    """These take their places in order, and any entry that is left over is dropped."""

    def is_about(self, item: str) -> bool:
        is_named = str(self.number) in item and split_entry(BULLET.sub("", item, count=1)).pr == self.number
        return is_named or any(_spaced(text) in _spaced(item) for text in self.texts)


def corrections_of(accounts: Sequence[Account], maps: Maps) -> list[Correction]:
    corrections = []
    for account in accounts:
        number = account.merged.number
        override = maps.get(number or 0)
        if number and override and (override.text or override.do_not_publish):
            texts = tuple(passage.text for _, passage in account.context.notes.entries)
            corrections.append(Correction(number, texts, tuple(entry.text for entry in account.entries)))
    return corrections


@dataclass(slots=True)
class _Section:
    title: PlacedHeading | None
    heading: str = ""
    content: list[str] = field(default_factory=list)
    """Its blocks of lines: a whole list item, or one other line."""
    comments: list[str] = field(default_factory=list)
    is_template: bool = False
    """A comment under its heading tells authors what to put there."""

    @property
    def text(self) -> str:
        return "\n".join(self.content).strip("\n")


class Unreleased:
    """The section under a changelog's Unreleased heading."""

    def __init__(self, layout: Layout, title: PlacedHeading) -> None:
        self._layout, self.title, self.lines = layout, title, layout.under(title)
        items = layout.items_in(self.lines)
        self._items = [item for item in items if _says_something(item_text(layout.lines[item.start : item.stop]))]
        self._blanks = [item for item in items if item not in self._items]
        self._words = _spaced(layout.text_of(self.lines))

    def __len__(self) -> int:
        return len(self._items)

    @cached_property
    def numbers(self) -> set[int]:
        """The pull requests that its entries name."""
        return set(map(int, _NUMBER.findall(self._words)))

    def listed(self) -> list[tuple[str, str]]:
        """Each entry as it is written, after the heading of its section."""
        return [(it.heading, block) for it in self._sections(()) for block in it.content if BULLET.match(block)]

    def lacks(self, entry: Entry) -> bool:
        return entry.number not in self.numbers and _spaced(entry.text).removesuffix(".") not in self._words

    def settled(self, account: Account) -> Account:
        """The account, given that the section is published as it stands."""
        override, config = account.override, account.context.config
        if account.merged.number not in self.numbers:
            added = (it for it in account.unmapped if it.text and takes_entries(it.note.origin.path or "", config))
            if account.entries and any(map(self.lacks, added)):
                return _warned(account, "The Unreleased section no longer has its entry in these words.")
        elif account.is_missing:
            return replace(account, outcome=ReleaseOutcome.PUBLISHED, reason="Another change added its entry.")
        elif account.outcome in (ReleaseOutcome.REVERTED, ReleaseOutcome.DUPLICATE):
            return _warned(account, f"The Unreleased section still lists it. {account.reason}")
        elif override and not (override.text or override.do_not_publish):
            return replace(account, warnings=(no_effect("It can only reword or withhold an unreleased entry."),))
        return account

    def left_behind(self) -> str:
        """What stays under the Unreleased heading: comments, and the headings that wait for entries."""
        sections = self._sections(())
        blocks = []
        for at, section in enumerate(sections):
            if section.is_template or not _has_content(sections, at):
                blocks.append("\n\n".join(filter(None, [section.heading, *section.comments])))
            else:
                blocks += section.comments
        return "\n\n".join(filter(None, blocks))

    def body(self, added: Sequence[Entry], form: Form, corrections: Sequence[Correction] = ()) -> str:
        """Its entries as they stand, with those of `added` that it lacks."""
        sections = self._sections(corrections)
        fresh = [entry for entry in added if self.lacks(entry)]
        is_flat = not form.section_format or all(not it.text for it in sections[1:])
        for title, entries in form.groups(fresh).items():
            same = (it for it in sections if it.title and it.title.words.casefold() == title.casefold())
            section = next(same, None) or (_last_filled(sections) if is_flat else None)
            if section is None:
                section = _Section(None, form.section_heading(title), [""])
                sections.append(section)
            items = [at for at, block in enumerate(section.content) if BULLET.match(block)]
            tagged = [at for at in items if f"[{title}]" in section.content[at]]
            lines = [form.line(entry, under=section.heading) for entry in entries]
            if items:
                after = (tagged or items)[-1] + 1
                section.content[after:after] = lines
            else:
                section.content += ["", *lines] if section.text else lines
        blocks = [_joined(it) for at, it in enumerate(sections) if _has_content(sections, at)]
        return "\n\n".join(filter(None, [*blocks, "\n".join(form.links(fresh))])) + "\n"

    def _sections(self, corrections: Sequence[Correction]) -> list[_Section]:
        layout = self._layout
        titles = {title.lines.start: title for title in layout.sections_in(self.lines)}
        items = {item.start: item for item in self._items}
        comments = {lines.start: lines for lines in (*self._comments(), *self._blanks)}
        sections, at = [_Section(None)], self.lines.start
        corrected: Counter[int] = Counter()
        while at < self.lines.stop:
            section = sections[-1]
            if at in titles:
                lines = titles[at].lines
                sections.append(_Section(titles[at], layout.text_of(lines)))
            elif at in comments:
                lines = comments[at]
                follows_another = section.comments and layout.lines[at - 1].strip()
                above = f"{section.comments.pop()}\n" if follows_another else ""
                section.comments.append(above + layout.text_of(lines))
                section.is_template |= not section.text
                if section.content and not section.content[-1]:
                    section.content.pop()
            elif at in items:
                lines = items[at]
                section.content += _corrected(layout.text_of(lines), corrections, corrected)
            else:
                lines = range(at, at + 1)
                section.content.append(layout.lines[at] if layout.lines[at].strip() else "")
            at = lines.stop
        return sections

    def _comments(self) -> Iterator[range]:
        source = Source(self._layout.text_of(self.lines))
        for span in source.hidden:
            (first, column), (last, _) = map(source.position, span)
            if column == 1 and source.text.startswith("<!--", span.start) and source.lines[last - 1].endswith("-->"):
                yield range(self.lines.start + first - 1, self.lines.start + last)


def _warned(account: Account, warning: str) -> Account:
    return replace(account, warnings=(*account.warnings, warning))


def _says_something(text: str) -> bool:
    """Whether an item is an entry, and not a blank for authors to fill in, such as `[FEATURE] ...`."""
    if text.lstrip("\\").startswith("[") and text.find("]") == len(text.rstrip(".")) - 1:
        return False  # All of it is in brackets, as in "[Describe the change]".
    words = split_entry(text).sentence or text.partition("]")[2]
    return any(map(str.isalnum, words)) and not is_none(words) and not is_placeholder(words)


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _last_filled(sections: Sequence[_Section]) -> _Section:
    return next((section for section in reversed(sections) if section.text), sections[0])


def _joined(section: _Section) -> str:
    gap = "\n" if section.content and section.content[0] and not section.is_template else "\n\n"
    return gap.join(filter(None, [section.heading, section.text]))


def _has_content(sections: Sequence[_Section], at: int) -> bool:
    """Whether the section has any text, or one that is set below it has."""
    title = sections[at].title
    below = takewhile(lambda it: title and it.title and it.title.level > title.level, sections[at + 1 :])
    return any(section.text for section in (sections[at], *below))


def _corrected(item: str, corrections: Sequence[Correction], done: Counter[int]) -> list[str]:
    """The item after an editor's correction. `done` counts the items so far of each pull request."""
    correction = next((it for it in corrections if it.is_about(item)), None)
    if not correction:
        return [item]
    at = done[correction.number]
    done[correction.number] += 1
    return [reworded(item, text) for text in correction.new_texts[at : at + 1]]


def reworded(item: str, text: str) -> str:
    """A list item with this text between its bullet, tag and references."""
    bullet = BULLET.match(item)
    if not bullet:
        return item
    parts = split_entry(item[bullet.end() :])
    tag = f"[{parts.type}] " if parts.type and not text.startswith("[") else ""
    text = text.removesuffix(".") if parts.tail.endswith(".") else text
    gap = " " if parts.tail[:1].strip() else ""
    return bullet[0] + parts.lead + tag + text.replace("\n", "\n  ") + gap + parts.tail
