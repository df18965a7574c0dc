"""Decides where relnote's drafts stand in for notes, and which of them a release is better without."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from bot.change.kinds import Kind, kind_named, kind_of_section
from bot.habits.need import guess_need
from bot.history.index import History
from bot.model.verdict import Status
from bot.notes.reading import read_notes
from bot.release.changes import Change, ChangeKey, Range
from bot.release.entry import Entry, entry_for
from bot.release.forms import form_of
from bot.rules.context import Context
from bot.settings.config import Config, matches_any
from bot.settings.formats import REST

_LATEST_NOTES, _LATEST_PAIRS = 100, 30
_OFTEN, _NEARLY_ALL = 0.1, 0.8
# A review stays silent only when it is sure. A release names what it leaves out, so it follows the record further.
_UNLIKE_THE_RECORD, _UPKEEP_UNLIKE_THE_RECORD, _PUSHED_UNLIKE_THE_RECORD = 0.75, 0.4, 0.1
_BOTS_WORDS = re.compile(r"bump \S+ from \S+ to |update (?:dependency|module) \S+ to ", re.IGNORECASE)


def with_drafts(context: Context, span: Range, *, asked: bool) -> Config:
    """Let titles stand in for notes if that is asked for, or if nobody wrote notes that can be read here."""
    config = span.categories.laid_over(context.config)
    is_set = "titles" in config.changelog.model_fields_set
    if not (asked or (config.changelog.titles if is_set else _has_no_notes(context, span))):
        return config
    config = config.with_keys("notes", origins=tuple(dict.fromkeys([*config.notes.origins, "title"])))
    lists_updates = _share([_BOTS_WORDS.search(note.text) for note in context.history.notes[:_LATEST_NOTES]]) >= _OFTEN
    lists_updates |= Kind.DEPENDENCY in map(kind_of_section, span.categories.titled)
    is_open = "count_as_none" not in config.dependency_bots.model_fields_set
    return config.with_keys("dependency_bots", count_as_none=False) if lists_updates and is_open else config


def _has_no_notes(context: Context, span: Range) -> bool:
    config = context.config
    if config.notes.in_diff or not (config.place_found and config.notes.required):
        return not config.notes.required
    pulls = (change.pull for change in span.changes if not change.only_joins)
    bots = config.dependency_bots.authors
    notes = [read_notes(pull.body, config.dialect) for pull in pulls if not matches_any(pull.author, bots)]
    # Git has only the descriptions that found their way into a commit's message.
    if span.from_clone:
        return _share([each.status is not Status.MISSING for each in notes]) < 1 / 2
    return not (any(each.blocks for each in notes) or read_notes(context.template, config.dialect).blocks)


def cites_pulls(history: History) -> bool:
    """Tell whether nearly all of the project's latest entries name a pull request."""
    return _share([note.pr for note in history.notes[:_LATEST_NOTES]]) >= _NEARLY_ALL


class Judged(NamedTuple):
    """What a release makes of a title."""

    why_unwanted: str
    text: str = ""
    """The title in the project's style. It is worded in advance only where it is wanted."""


def judge_titles(titled: Sequence[tuple[Change, Context]], shared: Context) -> dict[ChangeKey, Judged]:
    """Judge each change's title. This is half of a release's time, so it is kept for a run with the same inputs."""

    def judge(change: Change, context: Context) -> tuple[str, str]:
        if reason := _why_unwanted(change, context):
            return reason, ""
        return "", _worded(replace(entry_for(context.notes.commit, context.pull, config), past=context.past), context)

    if not titled:
        return {}
    config, pulls = shared.config, (context.pull for _, context in titled)
    inputs = (
        (config.model_dump_json(), config.model_dump_json(exclude_unset=True), shared.template, shared.past.changes),
        [(note.pr, note.releases, note.ends_after_reference) for note in shared.history.notes],
        [change.sha for change, _ in titled],
        [(pull.title, pull.body, pull.labels, [(each.filename, each.patch) for each in pull.files]) for pull in pulls],
    )
    kept = shared.history.indexes.about(map(repr, inputs)).recall("titles", lambda: list(starmap(judge, titled)))
    return {change.key: Judged(*judged) for (change, _), judged in zip(titled, kept, strict=True)}


def _why_unwanted(change: Change, context: Context) -> str:
    """Say why a title is not worth publishing. One whose commit type the config lists under a section always is."""
    commit_type, config = context.notes.commit.type, context.config
    kinds = {kind for listed in config.changelog.sections.values() for kind in listed}
    if commit_type in kinds or context.by_dependency_bot or context.label_requiring_note:
        return ""
    if commit_type in ("chore", "refactor") and kinds and REST not in kinds:
        return f"the changelog has no section for `{commit_type}:`"
    kind = kind_named([commit_type or ""])
    is_pushed = not (change.pull.number or change.commits[-1].is_rewritten or kind in (Kind.FEATURE, Kind.FIX))
    at_most = _UPKEEP_UNLIKE_THE_RECORD if kind is Kind.UPKEEP else _UNLIKE_THE_RECORD
    if is_pushed and context.history.learnt(cites_pulls):
        at_most = _PUSHED_UNLIKE_THE_RECORD
    return guess_need(context.pull, config, context.past, at_most=at_most if context.past.noted else 1).reason


def drafted(entry: Entry, context: Context, judged: Judged) -> Entry:
    """Give a title's entry its words, if it is published."""
    if context.by_dependency_bot:
        entry = replace(entry, kinds=("dependency",))
    if not entry.is_published:
        return entry
    return replace(entry, text=judged.text if judged.text and not entry.category else _worded(entry, context))


def _worded(entry: Entry, context: Context) -> str:
    """Word a title as the project would. Where neither its notes nor its config show a style, the title stands."""
    copies = [(past.note or "").strip(".") == past.title.strip(".") for past in context.past.noted[:_LATEST_PAIRS]]
    if _share(copies) >= _NEARLY_ALL and not context.config.style.model_fields_set:
        return context.pull.title
    if context.style.follows_default and not context.config.style.model_fields_set:
        return entry.text
    from bot.drafting.entry import entry_from_title  # Slow to load, and only titles need it.

    return entry_from_title(context, form_of(context.config.changelog).sections.heading(entry))


def _share(signs: Sequence[object]) -> float:
    return sum(map(bool, signs)) / max(1, len(signs))
