"""changesets: a Markdown file whose front matter gives each package its bump."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from posixpath import dirname

from bot.change.kinds import Kind
from bot.model.errors import UserError
from bot.model.pull import Pull
from bot.notes.block import Block, Fault
from bot.notes.note import Component, Note, numbers_in
from bot.text.escape import code
from bot.text.markdown import Source
from bot.tools.project import MOST_LISTINGS, Root, joined
from bot.tools.tool import Found, Tool
from bot.tools.yaml_file import parse_mapping

MOST_PACKAGES = 150

_UNKNOWN = "PACKAGE"
_FRONT_MATTER = re.compile(r"(?>.*?---)(.*?)\n[ \t]*+---[ \t\r]*+$", re.MULTILINE | re.DOTALL)
_FIELD_LINE = re.compile(
    r"""[ \t]* (?: (?:pr|pull|pull\ request): \ *\#? (?P<pull>\d+)
                 | commit: \ * (?P<commit>\w+)
                 | (?:author|user): \ *@? (?P<author>\S+) ) [ \t\r]*$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Changesets(Tool):
    title = "changesets"
    command = "changeset version"
    folder = ".changeset"
    usual_name = "{slug}.md"
    usual_types = ("major", "minor", "patch", "none")
    suffixes = (".md",)
    not_notes = (".*", "readme.md", "agents.md", "claude.md", "gemini.md")

    @classmethod
    def read_settings(cls, root: Root) -> Found:
        if not root.has(cls.folder):
            return {}
        table = root.load(".changeset/config.json")
        private = table.get("privatePackages", True)
        takes_private = private.get("version", True) if isinstance(private, dict) else private
        packages, skipped = {}, []
        patterns = _workspaces(root)
        folders = _package_folders(root, patterns)
        for folder in folders:
            with suppress(UserError, KeyError):  # A test's fixture may be broken on purpose.
                package = root.load(joined(folder, "package.json"))
                name = package["name"]
                packages[name] = root.path(folder)
                is_private = package.get("private") and not takes_private
                if is_private or not package.get("version") or _is_listed(name, table.get("ignore", [])):
                    skipped.append(name)
        return {
            "folders": [root.path(cls.folder)],
            "components": packages,
            "skipped": skipped,
            "may_have_more": any("**" in glob or "{" in glob for glob in patterns),
            "listings": root.listings(map(dirname, folders)),
            # The formatter is then a path, and no package.
            "own_formatter": json.dumps(table.get("changelog")).lstrip("[").startswith('".'),
        }

    def read(self, source: Source, name: str) -> Iterator[Block | Fault]:
        found = _FRONT_MATTER.match(source.text)
        if not found:
            yield Fault("A changeset starts with its packages between two lines of `---`, as in `'name': patch`.")
            return
        # Blank lines keep the values at their offsets in the file.
        front, block = parse_mapping("\n" * found.start(1) + found[1]), _summary(source, found.end())
        if isinstance(front, Fault):
            yield front
            return
        packages = tuple(Component(name.text, bump.text) for name, bump in front.pairs)
        bump = next((name for name in self.usual_types if any(each.bump == name for each in packages)), None)
        fields = replace(
            block.fields, type=bump, components=packages, is_breaking=bump == "major", is_hidden=bump == "none"
        )
        yield replace(block, fields=fields, none_by_type=not block.content and bump in (None, "none"))
        if block.content and not packages:
            yield Fault("This changeset names no package, so its note would never be published.")
        for package, given in front.pairs:
            yield from self.check_type(given.text, given.at, "bump")
            yield from self._check_package(package.text, package.at)

    def _check_package(self, name: str, at: int) -> Iterator[Fault]:
        if name in (_UNKNOWN, ""):
            yield Fault(f"Name the package that is released, in place of `{_UNKNOWN}`.", at)
        elif name in self.details["skipped"]:
            yield Fault(
                f"{code(name)} is ignored, is private or has no version, so it is not released. Take it out.", at
            )
        else:
            for fault in self.check_component(name, at, "package"):
                yield fault._replace(rule="incomplete-fragment") if self.details["may_have_more"] else fault

    def is_release(self, pull: Pull) -> bool:
        # In pre mode the files stay, and `pre.json` lists those that are released.
        names = {file.filename.rpartition("/")[2] for file in pull.files}
        return "pre.json" in names and (len(names) == 1 or "CHANGELOG.md" in names)

    @property
    def kinds(self) -> dict[str, Kind]:
        return {"major": Kind.BREAKING, "minor": Kind.FEATURE, "patch": Kind.FIX}

    def write(self, note: Note, pull: Pull) -> str:
        # A package is released for its own files, whatever similar changes named.
        packages = [name for name in self.touched(pull) if name not in self.details["skipped"]]
        return "\n".join(["---", *(f"'{name}': {note.type}" for name in packages or [_UNKNOWN]), "---", "", note.text])


def _summary(source: Source, start: int) -> Block:
    """Read the text under the front matter. Lines such as `pr: #5` are fields, and what follows one is the details."""
    lines = (source.starts[line] for line in source.spoken_lines())
    found = [match for at in lines if at > start and (match := _FIELD_LINE.match(source.text, at))]
    starts = [start, *(match.end() for match in found)]
    ends = [*(match.start() for match in found), len(source.text)]
    pieces = [Block.at(source, *span) for span in zip(starts, ends, strict=True)]
    block, *rest = [piece for piece in pieces if piece.text] or pieces[:1]
    pulls, commits, authors = ([match[key] for match in found if match[key]] for key in _FIELD_LINE.groupindex)
    fields = Note(
        "",
        details="\n\n".join(piece.text for piece in rest),
        pulls=numbers_in(pulls),
        commit="".join(commits[:1]),
        authors=tuple(authors),
    )
    return replace(block, fields=fields, signed_text=Block.at(source, start, len(source.text)).text)


def _is_listed(name: str, patterns: list[str]) -> bool:
    """Match a name against globs, of which the last that fits decides, and one that starts with `!` excludes."""
    fitting = [glob for glob in patterns if fnmatchcase(name, glob.removeprefix("!"))]
    return bool(fitting) and not fitting[-1].startswith("!")


def _workspaces(root: Root) -> list[str]:
    patterns = root.load("package.json").get("workspaces", [])
    if isinstance(patterns, dict):
        patterns = patterns.get("packages", [])
    patterns = root.load("pnpm-workspace.yaml").get("packages") or patterns
    return [glob for glob in patterns or root.load("lerna.json").get("packages", ["."]) if glob[:1] != "!"]


def _package_folders(root: Root, patterns: list[str]) -> list[str]:
    """List the folders that the patterns match, or none if they are too many to read."""
    listed: set[str] = set()

    def expand(folder: str, parts: list[str]) -> Iterator[str]:
        if not parts:
            yield folder
        elif "*" not in parts[0]:
            yield from expand(joined(folder, parts[0]), parts[1:])
        elif len(listed) <= MOST_LISTINGS:
            listed.add(folder)
            for name in root.names_in(folder):
                if fnmatchcase(name, f"{parts[0]}/") and not name.startswith((".", "node_modules")):
                    yield from expand(joined(folder, name), parts[1:])

    # Packages seldom lie deeper than this, and each further level costs a request for every folder above it.
    shallow = dict.fromkeys(glob.replace("**", depth) for glob in patterns[:MOST_PACKAGES] for depth in ("*", "*/*"))
    found = dict.fromkeys(folder for glob in shallow for folder in expand("", glob.split("/")))
    return list(found) if len(found) <= MOST_PACKAGES and len(listed) <= MOST_LISTINGS else []
