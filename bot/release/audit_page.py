"""The audit as one page, on which an editor corrects the notes and saves the corrections as maps."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from importlib.resources import files
from typing import Any

from rapidfuzz.distance import Indel

from bot.changelog.editing import reworded
from bot.commands.sign_off import uses_sign_off
from bot.model.origin import TITLE
from bot.model.past import PastChange
from bot.model.pull import Pull
from bot.model.verdict import NONE, Finding
from bot.notes.note import Note
from bot.notes.paths import takes_entries
from bot.origins.maps import Override
from bot.release.audit import Audit, Row
from bot.release.entry import Entry, Outcome, entries_of, polished, quieted
from bot.release.forms import Form, Release
from bot.release.maps import applied
from bot.release.prepared import PreparedRelease
from bot.release.unreleased import Unreleased
from bot.rules.context import Context
from bot.tools.catalog import changelog_writer

Pieces = list[tuple[str, bool]]
"""A text in pieces, each with whether the other side lacks it."""

_TOKEN = re.compile(r"\w+|\W")
_LONGEST_COMPARED = 20_000
# Where the script puts a typed text into an entry's line.
_PLACE = "Text\ue000"


@dataclass(frozen=True, slots=True)
class Candidate:
    """One text that a change could be published with."""

    kind: str
    """author, map, fix, rewrite or draft."""
    entries: Sequence[Entry]
    reason: str = ""

    @property
    def text(self) -> str:
        return _text_of(self.entries)


@dataclass(frozen=True)
class Choices:
    """What the editor is offered for one change."""

    row: Row
    override: Override | None

    @property
    def repeats(self) -> list[int | str]:
        fate = self.row.account.fate
        return [fate.by] if fate.outcome is Outcome.DUPLICATE and fate.by else []

    @cached_property
    def unmapped(self) -> list[Entry]:
        """What a map's text would replace. Empty where no map could publish it."""
        account = self.row.account
        own = [note for note in account.written if note.is_published] or [replace(account.written[0], text="")]
        return [] if account.fate.is_firm else list(map(quieted, own))

    @cached_property
    def standing(self) -> Candidate | None:
        """What is published if the editor does nothing, or would be if no map withheld it."""
        account = self.row.account
        entries = account.entries or ([] if self.repeats else self._with_text(None))
        is_mapped = self.override and self.override.text
        return Candidate("map" if is_mapped else "author", entries) if _text_of(entries) else None

    @cached_property
    def wordings(self) -> list[Candidate]:
        account, standing = self.row.account, self.standing
        found = [standing] if standing else []
        if not standing or standing.kind == "map":
            own = self.unmapped or [Entry(account.context.notes.note)]
            found.insert(0, Candidate("author", own))
        if self.unmapped:
            found += self._offers()
        distinct = {it.text: it for it in reversed(found) if it.text}
        return [it for it in found if distinct.get(it.text) is it]

    @property
    def takes_fixes(self) -> bool:
        """Whether `changelog --fix` applies the safe fixes to it."""
        account = self.row.account
        return not any(
            it.edited or takes_entries(it.note.origin.path or "", account.context.config) for it in account.entries
        )

    @property
    def is_editable(self) -> bool:
        return bool(self.row.account.change.pull.number and self.unmapped)

    @cached_property
    def frames(self) -> list[Entry]:
        """The entries that a typed text would replace."""
        if not self.is_editable:
            return []
        return list(self.standing.entries) if self.standing else self._with_text(_PLACE)

    @property
    def entries(self) -> list[Entry]:
        """All that the preview may have to place."""
        return [*(entry for wording in self.wordings for entry in wording.entries), *self.frames]

    def _offers(self) -> Iterator[Candidate]:
        review, context = self.row.review, self.row.account.context
        entries = self.row.account.entries
        if entries:
            # `changelog --fix` knows nothing of the pull request.
            fixer = Context(Pull(), context.config, context.history)
            fixed = [polished(replace(it, edited=False), fixer, "") for it in entries]
            yield Candidate("fix", fixed)
            is_whole = len(entries if entries[0].edited else context.notes.entries) == 1
            for finding in review.findings:
                if finding.suggestion and (text := _suggested(finding, context)):
                    yield Candidate("rewrite", self._with_text(_with_rewrite(fixed, text, is_whole)))
        draft = review.draft
        if draft and draft.text and draft.text.removesuffix(".") not in (NONE, _text_of(entries)):
            yield Candidate("draft", self._with_text(draft.text), "" if entries else draft.reason)

    def _with_text(self, text: str | None) -> list[Entry]:
        """The entries under a map that gives this text, or else the text of the present map."""
        account = self.row.account
        if not self.unmapped:
            return []
        override = self.override or Override()
        override = override.model_copy(update={"text": text or override.text, "do_not_publish": None})
        return [quieted(note) for note in applied(override, self.unmapped, account.context.config) if note.is_published]


def _suggested(finding: Finding, context: Context) -> str:
    """Give a suggested rewrite as a map would hold it."""
    pull, notes = context.pull, [Note(finding.suggestion or "")]
    if finding.origin == TITLE:
        notes = list(replace(context, pull=replace(pull, title=notes[0].text)).notes)
    return _text_of(entries_of(notes, pull, context.config))


def _text_of(entries: Sequence[Entry]) -> str:
    return "\n\n".join(entry.text for entry in entries)


def _with_rewrite(entries: Sequence[Entry], rewrite: str, is_whole: bool) -> str:
    """A change's whole text after a rewrite of one of its notes."""
    if is_whole:
        return rewrite
    closest = max(entries, key=lambda entry: Indel.normalized_similarity(entry.text, rewrite))
    return "\n\n".join(rewrite if entry is closest else entry.text for entry in entries)


class _Outline:
    """Where each entry would stand in the changelog, so that the script can lay out any choice of them."""

    def __init__(self, form: Form, release: Release, entries: Sequence[Entry]) -> None:
        self._form, self._release = form, release
        lines = "\n".join(form.blocks(form.arrange(entries, release))).split("\n")
        self._ranks = {line: rank for rank, line in enumerate(lines)}

    def item(self, entry: Entry) -> dict[str, Any]:
        *headings, line = self._form.blocks(self._form.arrange([entry], self._release))
        rank = self._ranks[line.partition("\n")[0]]
        return {"headings": headings, "line": line, "rank": rank, "links": self._form.links([entry])}

    def frame(self, entry: Entry) -> dict[str, Any]:
        """The item with a gap for a typed text, in the section that the entry has now."""
        kept = replace(entry, change=entry.change or PastChange(entry.text))
        return self.item(entry) | _gaps(lambda text: self._form.line(replace(kept, text=text)))


def audit_page(audit: Audit, command: str) -> str:
    """Make one HTML page that needs no network. `command` prints the changelog of the same changes."""
    from jinja2 import Environment, StrictUndefined  # Slow to load, and only this format needs it.

    style, script = _asset("audit.css"), "".join(map(_asset, ("work.js", "preview.js", "audit.js")))
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    # Behind the escaping stands a policy under which nothing but this style and this script can load or run.
    policy = f"default-src 'none'; base-uri 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    template = environment.from_string(_asset("audit.html"))
    maps = _plain_maps(audit.release)
    changes = [Choices(row, maps.get(row.account.change.key)) for row in audit.rows]
    assets = {"style": style, "script": script, "policy": policy}
    shown = {"changes": changes, "data": _data(audit.release, changes, command), "remarks": [*_remarks(audit.release)]}
    return template.render(audit=audit, compared=compared, **shown, **assets) + "\n"


def _plain_maps(release: PreparedRelease) -> dict[int | str, Override]:
    """Pick the maps that the page can edit, which are those for a whole pull request."""
    return {key: overrides[-1] for key, overrides in release.maps.items() if isinstance(key, int)}


def _remarks(release: PreparedRelease) -> Iterator[str]:
    config = release.context.config
    yield from release.remarks
    if release.span.from_clone and uses_sign_off(config):
        yield "Git does not know who signed off a note."
    if tool := changelog_writer(config):
        yield f"{tool.title} writes this changelog and reads no maps, so make corrections in the notes' files."
    if "changelog" in config.notes.origins:
        yield (
            "Each change shows its entries as it added them. The Unreleased section is published as it stands now,"
            " with your corrections and without the safe fixes."
        )


def _data(prepared: PreparedRelease, changes: Sequence[Choices], command: str) -> dict[str, Any]:
    """What the script works from."""
    form, release = prepared.form, prepared.release
    outline = _Outline(form, release, [entry for it in changes for entry in it.entries])
    rows = [_row_data(it, outline) for it in changes]
    others = _place_in(prepared.unreleased, changes, rows) if prepared.unreleased else []
    return {
        "project": prepared.project,
        "command": command,
        "heading": form.heading(release),
        "maps": {number: it.model_dump(exclude_none=True) for number, it in _plain_maps(prepared).items()},
        "otherKeys": {number: it.other_keys for number, it in _plain_maps(prepared).items()},
        "rows": rows,
        "listed": others,
    }


def _place_in(unreleased: Unreleased, changes: Sequence[Choices], rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Give the rows their items of the Unreleased section in place of their own. Returns the items of no row."""
    text_of = unreleased.changelog.text_of
    sections = unreleased.release.own_sections
    listed = [
        (text_of(section.heading.lines) if section.heading else "", entry.lines)
        for section in sections
        for entry in section.entries
    ]
    items: list[dict[str, Any]] = [
        {"headings": [heading] if heading else [], "line": text_of(line), "rank": at - len(listed), "links": []}
        for at, (heading, line) in enumerate(listed)
    ]
    by_line = {line: item for (_, line), item in zip(listed, items, strict=True)}
    last_ranks = {tuple(item["headings"]): item["rank"] for item in items}
    for choices, row in zip(changes, rows, strict=True):
        context = choices.row.account.context
        own = row["listed"] = [by_line[note.line] for note in choices.row.account.written if note.line]
        items = [item for item in items if item not in own]
        if own or takes_entries(context.notes.path or "", context.config):
            row["takesFixes"] = False
            row["frames"] = [item | _gaps(partial(reworded, item["line"])) for item in own]
            for wording, shown in zip(choices.wordings, row["wordings"], strict=True):
                pairs = zip(own, wording.entries, strict=False)
                changed = [item | {"line": reworded(item["line"], entry.text)} for item, entry in pairs]
                shown["items"] = own if wording.kind == "author" else changed
        else:
            # A note from elsewhere joins the end of its section.
            for item in [*row["frames"], *(item for wording in row["wordings"] for item in wording["items"])]:
                item["rank"] = last_ranks.get(tuple(item["headings"]), item["rank"]) + 0.5
    return items


def _gaps(line_with: Callable[[str], str]) -> dict[str, Any]:
    """What stands before and after a typed text, for one that ends in a full stop and for one that does not."""
    bare, stopped = (line_with(_PLACE + end).split(_PLACE, 1) for end in ("", "."))
    return {"bare": bare, "stopped": stopped}


def _row_data(choices: Choices, outline: _Outline) -> dict[str, Any]:
    row, account, pull = choices.row, choices.row.account, choices.row.account.change.pull
    return {
        "key": account.change.key,
        "name": account.change.name,
        "outcome": account.outcome,
        "editable": choices.is_editable,
        "takesFixes": choices.takes_fixes,
        "standing": choices.standing.text if choices.standing else "",
        "wordings": [
            {"kind": it.kind, "text": it.text, "items": list(map(outline.item, it.entries))} for it in choices.wordings
        ],
        "frames": list(map(outline.frame, choices.frames)),
        "findings": [{"rule": it.rule, "fixable": it.fixable} for it in row.review.findings],
        "warns": bool(account.warnings),
        "blocks": row.blocks_release,
        "signedOff": bool(row.signed_off_by),
        "awaitsSignOff": bool(row.sign_off) and not row.signed_off_by,
        "repeats": choices.repeats,
        "numbers": f"{account.change.name} {account.fate.reason}",
        "about": " ".join([pull.title, pull.author, *pull.labels, "" if pull.number else account.change.sha]),
    }


def compared(before: str, after: str) -> tuple[Pieces, Pieces]:
    if before == after or len(before) + len(after) > _LONGEST_COMPARED:
        return [(before, False)], [(after, False)]
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    steps = Indel.opcodes(old, new)
    left = [("".join(old[step.src_start : step.src_end]), step.tag != "equal") for step in steps]
    right = [("".join(new[step.dest_start : step.dest_end]), step.tag != "equal") for step in steps]
    return [piece for piece in left if piece[0]], [piece for piece in right if piece[0]]


def _asset(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text(encoding="utf-8")


def _digest(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
