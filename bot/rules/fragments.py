"""Rules about notes in files: that the project's own tool would take them, and that they are in the right place."""

import re
from collections.abc import Iterator
from itertools import chain

from bot.change.backports import parent_numbers
from bot.change.diff.hunks import changed_lines
from bot.model.errors import did_you_mean
from bot.model.origin import Markup, Origin
from bot.model.text import Edit
from bot.model.verdict import Severity, Status
from bot.notes.entries import release_above
from bot.notes.fragments import Fragment, read_fragment
from bot.notes.paths import CONVENTIONS, file_name_form, fragment_types, is_fragment, read_name, takes_entries
from bot.rules.blocks import choose
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, Scope, rule
from bot.rules.engine import MOST_NOTES
from bot.text.markdown import links_in
from bot.text.rst import from_markdown
from bot.text.sentences import series

_NOTE = "Fixed a crash on exit."
_CHANGESET = ".changeset/calm-exit.md"
_MOST_PROBLEMS = 5


def _fragments(context: Context) -> Iterator[tuple[Origin, str, Fragment]]:
    for reading in context.notes.readings:
        path = reading.origin.path
        if path and not reading.problem and is_fragment(path, context.config):
            yield reading.origin, path, read_fragment(path, reading.source.text, context.config)


def _retouched(context: Context) -> Iterator[tuple[Origin, str, Fragment]]:
    for reading in context.notes.retouched:
        path, text = reading.origin.path or "", reading.source.text
        yield reading.origin, path, Fragment() if reading.problem else read_fragment(path, text, context.config)


@rule(
    "malformed-fragment",
    Severity.ERROR,
    scope=Scope.BODY,
    bad=f"---\n'widgets': pacth\n---\n\n{_NOTE}",
    good=f"---\n'widgets': patch\n---\n\n{_NOTE}",
    given=Given(config="preset: changesets", path=_CHANGESET),
)
def malformed_fragment(context: Context) -> Iterator[Problem]:
    """The project's tool would refuse this file, or leave its note out of the release.

    That covers the file's name, its front matter or YAML, the keys that the tool needs, and its type or bump.
    An earlier file that the pull request edits or renames is checked too.
    """
    settings = context.config.notes
    tool, types = settings.tool, fragment_types(settings)
    for origin, path, fragment in chain(_fragments(context), _retouched(context)):
        for fault in fragment.faults[:_MOST_PROBLEMS]:
            yield Problem(fault.text, fault.at, origin=origin)
        # Where the note is missing, that finding names the file.
        if fragment.is_blank and context.status is not Status.MISSING and not settings.problem:
            yield Problem("This file holds no note, but would be published. Write one, or delete it.", origin=origin)
        is_misnamed = not read_name(path, settings).fits
        if is_misnamed and tool == "towncrier" and not settings.problem:
            advice = choose("type", "".join(path.rpartition("/")[2].split(".")[1:2]), types)
            form = file_name_form(settings)
            yield Problem(f"towncrier would leave this file out: its name should be `{form}`. {advice}", origin=origin)
        elif is_misnamed and CONVENTIONS[tool].suffixes:
            ending = series([f"`{suffix}`" for suffix in CONVENTIONS[tool].suffixes], "or")
            yield Problem(f"This file would be left out of the release. End its name in {ending}.", origin=origin)
        if tool in ("changesets", "chloggen"):
            for given in [it for it in fragment.types if it.text not in types][:_MOST_PROBLEMS]:
                yield Problem(f"{tool} would refuse this. {choose('type', given.text, types)}", given.at, origin=origin)


@rule(
    "fragment-name",
    Severity.WARNING,
    scope=Scope.BODY,
    bad=".changelog/21.txt",
    good=".changelog/12.txt",
    given=Given(config="preset: go-changelog", number=12, content=f"```release-note:bug\n{_NOTE}\n```"),
)
def fragment_name(context: Context) -> Iterator[Problem]:
    """A new note file is named as the project's others are, and the number in its name is its pull request's.

    With towncrier the number may be an issue's, and a backport keeps the number of its parent.
    """
    settings, pull = context.config.notes, context.pull
    if settings.tool not in ("go-changelog", "plain"):
        return
    for origin, path, _ in _fragments(context):
        name = read_name(path, settings)
        if not origin.is_new:
            continue
        has_digit = any(map(str.isdigit, path.rpartition("/")[2]))
        if not (name.fits if settings.tool == "plain" else has_digit):
            yield Problem(f"This project names its note files `{file_name_form(settings)}`.", origin=origin)
        elif name.type and settings.types and name.type not in settings.types:
            yield Problem(f"The name ends in the type. {choose('type', name.type, settings.types)}", origin=origin)
        is_numbered = settings.tool == "go-changelog" or "{number}" in (settings.file_name or "")
        is_other = name.number is not None and name.number != pull.number and not parent_numbers(pull)
        # An issue that the pull request names or links to will do as well.
        is_named = re.search(rf"(?:#|GH-|/issues/){name.number}\b", f"{pull.title} {pull.body}")
        if is_numbered and pull.number and is_other and not is_named:
            message = f"The name has the number {name.number}, so the changelog would not link to #{pull.number}."
            yield Problem(f"{message} Rename the file.", origin=origin)


@rule(
    "unknown-component",
    Severity.WARNING,
    scope=Scope.BODY,
    bad=f"---\n'widget': patch\n---\n\n{_NOTE}",
    good=f"---\n'widgets': patch\n---\n\n{_NOTE}",
    given=Given(config="preset: changesets\nnotes: {components: {widgets: packages/widgets}}", path=_CHANGESET),
)
def unknown_component(context: Context) -> Iterator[Problem]:
    """A note file names only packages or components that the project has, or that the same pull request adds."""
    settings = context.config.notes
    lists = (it for it in context.pull.files if it.filename.endswith(("package.json", "config.yaml")))
    added = "\n".join(changed_lines(file.patch or "", "+") for file in lists) + "\n"
    noun = "package" if settings.tool == "changesets" else "component"
    for origin, _, fragment in _fragments(context):
        if settings.tool == "changesets" and fragment.notes and not fragment.components and not fragment.faults:
            yield Problem("This changeset names no package, so its note would never be published.", origin=origin)
        unknown = [it for it in fragment.components if settings.components and it.text not in settings.components]
        for name, at in unknown[:_MOST_PROBLEMS]:
            if f'"name": "{name}"' not in added and f"- {name}\n" not in added:
                hint = did_you_mean(name, settings.components).replace('"', "`")
                message = f"The default branch has no {noun} `{name[:80]}`, so {settings.tool} would refuse this file."
                yield Problem(message + hint, at, origin=origin)


@rule(
    "already-released",
    Severity.WARNING,
    scope=Scope.BODY,
    bad=f" ## Unreleased\n ## 1.2.0\n+- {_NOTE}",
    good=f" ## Unreleased\n+- {_NOTE}\n ## 1.2.0",
    given=Given(config="notes: {origins: [changelog]}", path="CHANGELOG.md", is_patch=True),
)
def already_released(context: Context) -> Iterator[Problem]:
    """A new entry stands under a release that has shipped, as happens when a release is cut before a rebase.

    It is reported only where the patch, or the file at the pull request's head, shows that release's heading.
    """
    files = {file.filename: file for file in context.pull.files if takes_entries(file.filename, context.config)}
    origins = [it.origin for it in context.notes.readings if it.blocks and it.origin.is_new]
    for origin in origins[:MOST_NOTES]:
        heading = release_above(files[origin.path], origin.first_line) if origin.path in files else None
        if heading and heading.release:
            message = f"This entry is under `{heading.release}`, which has been released."
            yield Problem(f"{message} Move it up to the unreleased changes.", origin=origin)


@rule(
    "markdown-in-rst",
    Severity.WARNING,
    scope=Scope.BODY,
    bad="Added a [guide](https://example.com/guide).",
    good="Added a `guide <https://example.com/guide>`__.",
    given=Given(config="preset: towncrier", path="newsfragments/12.doc.rst"),
)
def markdown_in_rst(context: Context) -> Iterator[Problem]:
    """reStructuredText shows a Markdown link as it was typed."""
    for block, passage in context.notes.entries[:MOST_NOTES]:
        if block.origin.markup is Markup.RESTRUCTUREDTEXT:
            text = context.notes.at(block.origin).source.text
            start = passage.span.start
            for span, _, address in links_in(passage.span.of(text)):
                link = text[start + span.start : start + span.end]
                if address.startswith(("http://", "https://")):
                    fix = Edit(start + span.start, start + span.end, from_markdown(link))
                    yield Problem(
                        "This file is reStructuredText, and that link is Markdown.", None, fix, origin=block.origin
                    )


@rule(
    "unreadable-note",
    Severity.WARNING,
    scope=Scope.BODY,
    bad="",
    good=f"+{_NOTE}",
    given=Given(config="preset: towncrier", path="newsfragments/12.bugfix.md", is_patch=True),
)
def unreadable_note(context: Context) -> Iterator[Problem]:
    """A note file is too large, is not UTF-8 or has no patch, or the settings of the project's tool cannot be read.

    The file counts as a note, although it was not checked.
    """
    for reading in context.notes.readings:
        if reading.problem:
            yield Problem(f"The note in this file was not checked. {reading.problem}", origin=reading.origin)
    problem = context.config.notes.problem
    if problem and not context.waiver:
        yield Problem(f"The project's own settings were not used, so a note may be missed. {problem}")
