"""Finds out from a checkout where its notes are kept, and which config suits it."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from bot.changelog.document import Changelog
from bot.changelog.learning import LearntForm
from bot.history.index import History
from bot.local.checkout import CheckoutFiles, Template, find_changelogs, find_templates, list_paths
from bot.local.files import read_text
from bot.local.history_files import Changelogs
from bot.local.merged import recent_merged
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.model.pull import Pull
from bot.onboarding.form import main_changelog, resembles_titles
from bot.onboarding.place import CHANGELOG_PATHSPECS, Place, find_place, titles_published
from bot.onboarding.proposal import Proposal, propose_config
from bot.tools.catalog import tool_named

RECENT_CHANGES = 400
_RECENT_NOTES = 40


class Survey(NamedTuple):
    templates: list[Template]
    template: Template
    """The one that the proposal goes by."""
    changelogs: Changelogs
    proposal: Proposal


def survey(folder: Path) -> Survey:
    try:
        templates = find_templates(folder)
        changelogs = find_changelogs(folder)
    except OSError as error:
        raise UserError(f"{error.filename}: {error.strerror}.") from None
    template = next((it for it in templates if it.match), templates[0])
    merged = [change.pull for change in recent_merged(folder, RECENT_CHANGES, CHANGELOG_PATHSPECS)]
    history = changelogs.history
    place = _find_place(folder, history, merged, has_block=template.match is not None)
    form = _find_form(folder, changelogs, merged, place)
    proposal = propose_config(template.text or "", template.match, history, place, form)
    return Survey(templates, template, changelogs, proposal)


def _find_form(folder: Path, changelogs: Changelogs, merged: list[Pull], place: Place | None) -> dict[str, Any]:
    """The keys of `changelog` that the last releases show, unless another tool writes those."""
    notes = changelogs.history.notes
    path = main_changelog(notes, [path for path in changelogs.paths if (folder / path).is_file()])
    if not path or (place and place.preset and tool_named(place.preset).command):
        return {}
    form: dict[str, Any] = {"path": path}
    with suppress(UserError):
        form |= LearntForm(Changelog(read_text(folder / path, CHANGELOG_BYTES), path)).release_keys()
    return form | ({"titles": True} if not place and resembles_titles(notes, merged) else {})


def _find_place(folder: Path, history: History, merged: list[Pull], *, has_block: bool) -> Place | None:
    """Find where the notes are kept. Where the template asks for a block, only a tool's own files say more."""
    place = find_place(CheckoutFiles(folder), list_paths(folder), [pull.files for pull in merged])
    if has_block:
        return place if place and place.preset else None
    return place or titles_published((it.text for it in history.notes[:_RECENT_NOTES]), (it.title for it in merged))
