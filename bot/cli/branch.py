"""The checked-out branch as the subject of `check` and `draft`, and their edits to its files."""

from dataclasses import replace
from pathlib import Path

from bot.changelog.document import Changelog
from bot.changelog.editing import with_unreleased_entry
from bot.cli.options import checkout_history
from bot.local.checkout import CheckoutFiles
from bot.local.files import create_text, read_text, require_inside, save_text
from bot.local.git import Branch, run_git
from bot.local.project import chosen_history, local_config, with_past
from bot.model.errors import UserError
from bot.model.limits import SETTINGS_BYTES
from bot.model.pull import ChangedFile, Pull
from bot.model.verdict import Review, Status
from bot.notes.fixing import with_fixes
from bot.notes.reading import read_notes
from bot.origins.creating import NewNote
from bot.origins.diff import files_to_read
from bot.rules.context import Context
from bot.settings.config import Config
from bot.tools.catalog import tool_of


def branch_context(
    branch: Branch, preset: str | None, config_path: Path | None, history_paths: tuple[Path, ...]
) -> Context:
    """Make the context from the top of the checkout, whichever of its folders is the current one."""
    config = local_config(preset, config_path, branch.root, branch.pull.base or "HEAD")
    history = chosen_history(history_paths) if history_paths else checkout_history(branch.root, config)
    # The checkout holds the branch's own notes, which must not vouch for their own spelling.
    context = Context(branch.pull, config, history.without_own(branch.pull))
    return with_past(context, branch.root, branch.pull.base)


def as_pull_request(branch: Branch, config: Config, title: str = "") -> Pull:
    """Add what a review needs: the note files' text, and commit messages in place of a description and a title."""
    pull = branch.pull
    wanted = files_to_read(pull, config)
    files = tuple(_with_text(file, branch) if file in wanted else file for file in pull.files)
    spoken = (
        message
        for message in reversed(pull.commits)
        if read_notes(message, config.dialect).status is not Status.MISSING
    )
    title = title or pull.title
    if not title and pull.commits and "title" in config.notes.origins:
        title = pull.commits[0].partition("\n")[0]
    return replace(pull, files=files, body=next(spoken, ""), title=title)


def _with_text(file: ChangedFile, branch: Branch) -> ChangedFile:
    try:
        if branch.head:
            return replace(file, text=run_git("show", f"{branch.head}:{file.filename}", limit=SETTINGS_BYTES))
        return replace(file, text=CheckoutFiles(branch.root).read(file.filename))
    except UserError as error:
        return replace(file, problem=str(error))


def fixed_files(review: Review, root: Path) -> dict[str, tuple[str, str]]:
    """Return the whole text of each file that has a safe fix, before and after."""
    texts = {}
    for path in dict.fromkeys(fix.origin.path for fix in review.fixes):
        # What git shows of a link is its target's name, which is no note.
        if path and not (root / path).is_symlink():
            before = read_text(root / path, SETTINGS_BYTES)
            texts[path] = (before, with_fixes(before, (fix for fix in review.fixes if fix.origin.path == path)))
    return texts


def write_note(new: NewNote, root: Path) -> None:
    """Create the note's file, or add its entry to the changelog."""
    path = root / new.path
    if "*" in new.path:
        raise UserError(f"The changed files do not tell which of {new.path} the note belongs in. Add it by hand.")
    require_inside(path, root)
    if new.is_entry:
        changelog = Changelog(read_text(path, SETTINGS_BYTES) if path.exists() else "", new.path)
        save_text(path, with_unreleased_entry(changelog, new.content, new.section).text)
    elif path.exists():
        raise UserError(f"{new.path} already exists, and is left as it is. Edit it, or give another --number.")
    else:
        create_text(path, new.content)


def left_to_do(new: NewNote, context: Context) -> list[str]:
    """Say what a new note lacks, as when there is no pull request yet."""
    form = (context.config.notes.entry or "") if new.is_entry else tool_of(context.config).name_form
    steps = [fault.message for fault in new.faults]
    if "{author}" in form:
        steps.append('Put your GitHub login in place of "author" in its name.')
    if "{number}" in form and not context.pull.number:
        lack = "the entry has no reference. Add it" if new.is_entry else "the name has none. Rename the file"
        steps.append(f"There is no pull request number yet, so {lack} once there is one.")
    return steps
