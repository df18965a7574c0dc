"""Small projects that keep their notes in files, and reviews of pull requests to them."""

from dataclasses import dataclass

from bot.drafting.filing import placed
from bot.model.pull import ChangedFile, Pull
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.tools.catalog import with_project_settings
from tests.standin.git import diff_entry

STYLE = "style: {tense: past, capital: upper, final_period: require}\n"
CHANGELOG = """\
# Changelog

## Unreleased

### Added

- Added exports to CSV. (#7)

## 1.1.0 - 2024-03-01

### Added

- Added a dark theme. (#5)

### Fixed

- Fixed a slow start on large disks. (#4)
- Fixed the order of search results. (#3)
- Fixed the size of uploads. (#2)
- Fixed a hang at login. (#1)
"""
PYPROJECT = """\
[tool.towncrier]
name = "widgets"
directory = "news"
filename = "NEWS.rst"
type = [
  {directory = "feature", name = "Features", showcontent = true},
  {directory = "bugfix", name = "Fixes", showcontent = true},
  {directory = "trivial", name = "Trivial", showcontent = false},
]
"""
CHANGIE = """\
changesDir: .changes
unreleasedDir: unreleased
versionExt: md
kindFormat: '### {{.Kind}}'
changeFormat: '* {{.Body}}'
kinds:
  - {label: New features, key: added, auto: minor}
  - {label: Changed, auto: major}
  - {label: Bug fixes, key: fixed, auto: patch}
custom: [{key: Issue, type: int}]
"""
# Each project's config, and its files.
PROJECTS = {
    "towncrier": ("preset: towncrier", {"pyproject.toml": PYPROJECT}),
    "changesets": (
        "preset: changesets",
        {
            ".changeset/config.json": '{"changelog": "@changesets/cli/changelog"}',
            "package.json": '{"name": "top", "private": true, "workspaces": ["packages/*"]}',
            "packages/core/package.json": '{"name": "@acme/core", "version": "1.0.0"}',
            "packages/ui/package.json": '{"name": "@acme/ui", "version": "1.0.0"}',
        },
    ),
    "chloggen": ("preset: chloggen", {".chloggen/config.yaml": "components: [packages/core, packages/ui]"}),
    "go-changelog": (
        "preset: go-changelog",
        {".changelog/changelog.tmpl": '{{ .NotesByType.bug }} {{ index .NotesByType "new-feature" }}'},
    ),
    "changie": ("preset: changie", {".changie.yaml": CHANGIE}),
    "reno": ("preset: reno", {"reno.yaml": "default_branch: main"}),
    "scriv": ("preset: scriv", {"changelog.d/scriv.ini": "[scriv]\nformat = md\nversion = 1.0"}),
    "plain": ("notes: {origins: [files], file_name: '{number}-{author}-{type}.md', types: [small, major]}", {}),
    "entries": ("notes: {origins: [changelog]}", {"CHANGELOG.md": CHANGELOG}),
    "titles": ("notes: {origins: [title]}", {}),
}


@dataclass
class Files:
    texts: dict

    def read(self, path):
        return self.texts.get(path)

    def names_in(self, path):
        prefix = f"{path}/" if path else ""
        below = (name.removeprefix(prefix).partition("/") for name in self.texts if name.startswith(prefix))
        return sorted({name + slash for name, slash, _ in below})


def config_of(project, more="", files=None):
    text, own = PROJECTS[project]
    return with_project_settings(load_config(f"{text}\n{STYLE}{more}"), Files(own | (files or {})))


def changed(path, before, after):
    return ChangedFile(**diff_entry(path, *(text if text is None else text.encode() for text in (before, after))))


def pull_to(project, *files, more="", **pull):
    return Context(Pull(**{"number": 12, "files": files, **pull}), config_of(project, more))


def drafted_for(text, pull, config):
    """The file or entry that relnote would make of a text."""
    return placed(text, Context(pull, config))


def changeset(text, front="'@acme/core': patch"):
    return f"---\n{front}\n---\n\n{text}\n"


def chloggen(note, change_type="bug_fix", component="packages/core", issues="[12]"):
    return f"# A comment.\nchange_type: {change_type}\ncomponent: {component}\nnote: {note}\nissues: {issues}\n"
