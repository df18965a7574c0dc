"""Rules about notes in files: that the project's own tool would take them, and that they are in the right place."""

import re
from collections.abc import Iterator
from functools import partial
from posixpath import basename, dirname

from bot.change.backports import parent_numbers
from bot.change.diff.hunks import changed_lines
from bot.changelog.patches import changed_entries
from bot.model.origin import Markup
from bot.model.text import Edit
from bot.model.verdict import Severity, Status
from bot.notes.paths import takes_entries
from bot.notes.reading import Reading
from bot.rules.context import Context
from bot.rules.definition import Given, Need, Problem, Scope, rule
from bot.rules.engine import MOST_NOTES
from bot.text.escape import code
from bot.text.markdown import links_in
from bot.text.rst import from_markdown
from bot.tools.catalog import tool_of
from bot.tools.fragments import is_fragment

_NOTE = "Fixed a crash on exit."
_CHANGESET = ".changeset/calm-exit.md"
_MOST_PROBLEMS = 5

_file_rule = partial(rule, scope=Scope.BODY, needs=Need.FILES)


def _fragments(context: Context) -> Iterator[tuple[Reading, str]]:
    """Yield each note file that the pull request adds, edits or renames, with its name."""
    for reading in context.notes.readings + context.notes.retouched:
        if (path := reading.origin.path) and is_fragment(path, context.config):
            yield reading, basename(path)


def _faults(context: Context, rule_name: str) -> Iterator[Problem]:
    """Report what the project's tool has found for this rule."""
    for reading, name in _fragments(context):
        faults = (*tool_of(context.config).name_faults(name), *reading.faults)
        own = [fault for fault in faults if fault.rule == rule_name][:_MOST_PROBLEMS]
        for fault in own:
            if not (fault.unless_added and _is_added(fault.unless_added, context)):
                yield Problem(fault.message, fault.at, origin=reading.origin)


def _is_added(name: str, context: Context) -> bool:
    """Tell whether the pull request adds a package of this name, or adds the name to a list in some settings."""
    line = re.compile(rf"""(?:"name"|key|-):? +["']?{re.escape(name)}["']?(?:,|\s*$)""", re.MULTILINE)
    settings = (file for file in context.pull.files if file.filename.endswith((".json", ".yaml", ".yml")))
    return any(line.search(changed_lines(file.patch or "", "+")) for file in settings)


def _has_other_base(context: Context) -> bool:
    """Tell whether the pull request edits a component that the default branch lacks, as on a release's branch."""
    edited = [file.filename for file in context.pull.files if file.status == "modified"]
    for parent, names in context.config.notes.details.get("listings", {}).items():
        below = (path.removeprefix(f"{parent}/").partition("/") for path in edited if path.startswith(f"{parent}/"))
        if any(slash and name + slash not in names for name, slash, _ in below):
            return True
    return False


def _clashes(context: Context) -> Iterator[Problem]:
    """Report each file that the tool would take for another. What is merged may have been renamed since."""
    pull = context.pull
    gone = {file.filename if file.status == "removed" else file.previous_filename for file in pull.files}
    for reading, name in () if pull.merged else _fragments(context):
        tool, folder = tool_of(context.config), dirname(reading.origin.path or "")
        added = [basename(file.filename) for file in pull.files if dirname(file.filename) == folder]
        for other in sorted({*tool.details.get("listings", {}).get(folder, ()), *added} - {name}):
            if tool.identity(other) == tool.identity(name) and f"{folder}/{other}" not in gone:
                message = f"{tool.title} cannot tell this file from {code(other)}, and would stop. Rename it."
                yield Problem(message, origin=reading.origin)
                break


@_file_rule(
    "malformed-fragment",
    Severity.ERROR,
    bad=f"---\n'widgets': pacth\n---\n\n{_NOTE}",
    good=f"---\n'widgets': patch\n---\n\n{_NOTE}",
    given=Given(config="preset: changesets", path=_CHANGESET),
)
def malformed_fragment(context: Context) -> Iterator[Problem]:
    """The project's tool would refuse this file, or leave its note out of the release.

    That covers the file's name, encoding, front matter or YAML, the keys that the tool needs, and its type or bump.
    An earlier file that the pull request edits or renames is checked too.
    """
    yield from _faults(context, "malformed-fragment")
    yield from _clashes(context)
    # Where the note is missing, that finding names the file.
    if context.status is not Status.MISSING and not context.config.notes.problem:
        for reading, _ in _fragments(context):
            is_blank = all(not block.none_by_type and (block.is_none or not block.content) for block in reading.blocks)
            if is_blank and not reading.faults:
                yield Problem("This file holds no note. Write one, or delete the file.", origin=reading.origin)


@_file_rule(
    "incomplete-fragment",
    Severity.WARNING,
    bad=f"### Fixd\n\n- {_NOTE}",
    good=f"### Fixed\n\n- {_NOTE}",
    given=Given(config="preset: scriv", path="changelog.d/calm_exit.md"),
)
def incomplete_fragment(context: Context) -> Iterator[Problem]:
    """The project's tool may take this file, but a field is empty, is cut short or has a value that is not known."""
    return _faults(context, "incomplete-fragment")


@_file_rule(
    "fragment-name",
    Severity.WARNING,
    bad=".changelog/21.txt",
    good=".changelog/12.txt",
    given=Given(config="preset: go-changelog", number=12, content=f"```release-note:bug\n{_NOTE}\n```"),
)
def fragment_name(context: Context) -> Iterator[Problem]:
    """A new note file is named as the project's others are, and the number in its name is its pull request's.

    With towncrier the number may be an issue's, and a backport keeps the number of its parent.
    """
    pull = context.pull
    yield from (problem for problem in _faults(context, "fragment-name") if problem.origin.is_new)
    for reading, name in _fragments(context):
        # A draft has 0 until there is a pull request.
        for number in [0] if name.startswith(("0.", "0-")) else tool_of(context.config).named(name).pulls:
            # An issue that the pull request names or links to will do as well.
            is_named = re.search(rf"(?:#|GH-|/issues/){number}\b", f"{pull.title} {pull.body}")
            is_new = reading.origin.is_new and not reading.problem
            if is_new and pull.number not in (None, number) and not is_named and not parent_numbers(pull):
                message = f"The name has the number {number}, so the changelog would not link to #{pull.number}."
                yield Problem(f"{message} Rename the file.", origin=reading.origin)


@_file_rule(
    "unknown-component",
    Severity.ERROR,
    bad=f"---\n'widget': patch\n---\n\n{_NOTE}",
    good=f"---\n'widgets': patch\n---\n\n{_NOTE}",
    given=Given(config="preset: changesets\nnotes: {components: {widgets: packages/widgets}}", path=_CHANGESET),
)
def unknown_component(context: Context) -> Iterator[Problem]:
    """A note file names only packages or components that the project has, or that the same pull request adds.

    It is not checked where the files show that the pull request is for a branch with other packages.
    """
    if not _has_other_base(context):
        yield from _faults(context, "unknown-component")


@_file_rule(
    "already-released",
    Severity.WARNING,
    bad=f" ## Unreleased\n ## 1.2.0\n+- {_NOTE}",
    good=f" ## Unreleased\n+- {_NOTE}\n ## 1.2.0",
    given=Given(config="notes: {origins: [changelog]}", path="CHANGELOG.md", is_patch=True),
)
def already_released(context: Context) -> Iterator[Problem]:
    """A new entry stands under a release that has shipped, as happens when a release is cut before a rebase.

    It is reported only where the patch, or the file at the pull request's head, shows that release's heading.
    """
    origins = {(block.origin.path, block.origin.first_line): block.origin for block in context.notes.blocks}
    for file in (file for file in context.pull.files if takes_entries(file.filename, context.config)):
        changed = changed_entries(file)
        for entry in changed.added[:MOST_NOTES]:
            name, origin = entry.release.name, origins.get((file.filename, entry.lines[0].number))
            if origin and name and name not in changed.new_releases:
                message = f"This entry is under `{name}`, which has been released."
                yield Problem(f"{message} Move it up to the unreleased changes.", origin=origin)


@_file_rule(
    "markdown-in-rst",
    Severity.WARNING,
    bad="Added a [guide](https://example.com/guide).",
    good="Added a `guide <https://example.com/guide>`__.",
    given=Given(config="preset: towncrier", path="newsfragments/12.doc.rst"),
)
def markdown_in_rst(context: Context) -> Iterator[Problem]:
    """reStructuredText shows a Markdown link as it was typed."""
    for entry in context.notes.entries[:MOST_NOTES]:
        if entry.origin.markup is Markup.RESTRUCTUREDTEXT:
            start = entry.passage.span.start
            text = entry.passage.span.of(context.notes.at(entry.origin).source.text)
            for span, _, address in links_in(text):
                if address.startswith(("http://", "https://")):
                    fix = Edit(start + span.start, start + span.end, from_markdown(span.of(text)))
                    message = "This file is reStructuredText, and that link is Markdown."
                    yield Problem(message, fix=fix, origin=entry.origin)


@_file_rule(
    "unreadable-note",
    Severity.WARNING,
    bad="",
    good=f"+{_NOTE}",
    given=Given(config="preset: towncrier", path="newsfragments/12.bugfix.md", is_patch=True),
)
def unreadable_note(context: Context) -> Iterator[Problem]:
    """A note file is too large, is a link, has no patch or is in an unknown format, or its tool's settings are broken.

    The file counts as a note, but is neither checked nor published.
    """
    for reading in context.notes.readings:
        for fault in reading.faults:
            if fault.rule == "unreadable-note":
                yield Problem(f"The note in this file was not checked. {fault.message}", origin=reading.origin)
    problem = context.config.notes.problem
    if problem and not context.waiver:
        yield Problem(f"The project's own settings were not used, so a note may be missed. {problem}")
