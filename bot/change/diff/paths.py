"""What a file is for, by the conventions that most repositories share."""

import re
from enum import StrEnum

from bot.settings.config import DraftingSettings, matches_any
from bot.text.english.words import word_set
from bot.text.patterns import regex
from bot.text.shapes import parts_of


class Role(StrEnum):
    """What a file is for. The values finish the sentence "This changes only ..."."""

    TESTS = "tests"
    DOCS = "documentation"
    TOOLING = "CI or tooling"
    INTERNAL = "internal files"
    LOCKED = "locked or vendored dependencies"
    MANIFEST = "dependency lists"
    GENERATED = "generated code"
    SHIPPED = "code"

    @property
    def reaches_users(self) -> bool:
        return self in (Role.MANIFEST, Role.GENERATED, Role.SHIPPED)


def _convention(names: str, top: str = "(?!)", folders: str = "(?!)") -> str:
    """Make the pattern of paths with these names, under these top folders, or under these at any depth."""
    return rf"(?i)^(?:{top})/|(?:^|/)(?:(?:{folders})/|(?:{names})$)"


_CONVENTIONS = {
    Role.LOCKED: _convention(
        folders="vendor|node_modules",
        names=r"go\.(?:work\.)?sum|[^/]*[.-]lock(?:\.json|\.yaml|b)?|npm-shrinkwrap\.json",
    ),
    Role.TESTS: _convention(
        top="specs?|bench(?:es|marks?)?|fuzz|acceptance|[a-z]*-tests",
        folders=r"tests?|testing[a-z]*|test[_-]?(?:data|utils?|helpers?|cases)|e2e|__\w+__|fixtures|mocks?|cypress",
        names=r"[^/]*[._-]tests?\.(?:go|py|[cm]?[jt]sx?|rb|rs|c|cc|cpp|sh|exs)|test_[^/]*\.py|conftest\.py"
        r"|[^/]*[._-]spec\.(?:[cm]?[jt]sx?|rb|sh|exs)"  # In other languages, a "spec" is a type of the product.
        r"|(?-i:[^/]*Tests?\.(?:java|kt|cs|swift|php))|[^/]*\.(?:snap|golden)|(?:tox|pytest)\.ini"
        r"|tests\.rs|(?:jest|vitest|playwright|cypress)\.config\.\w+",
    ),
    Role.DOCS: _convention(
        top="site|website|examples?|samples?|changelogs?|proposals|rfcs?|[a-z]eps|design|adrs?|licenses",
        folders="docs?|documentation|[a-z-]+-(?:samples|examples)",
        names=r"(?:readme|licen[cs]e|notice|authors|contribut\w+|changelog|copying)(?:[\w.-]*\.(?:md|rst|txt))?"
        r"|[^/]*\.(?:mdx?|rst|adoc)|mkdocs\.ya?ml|netlify\.toml",
    ),
    Role.TOOLING: _convention(
        top=r"\.[^/]+|ci|hack|dev|(?:scripts?|tools)(?!/install)",
        folders=r"\.github|hack|buildsrc|build-logic|internal/(?:tools|buildscripts)",
        names=r"\.[^/]+|(?:gnu)?makefile[^/]*|[^/]*\.mk|(?:just|jenkins|tilt|vagrant)file|taskfile\.ya?ml|noxfile\.py"
        r"|(?-i:BUILD|WORKSPACE|(?:CODE)?OWNERS\w*|MAINTAINERS|SECURITY[\w.-]*)|[^/]*\.(?:bazel|bzl)|renovate\.json5?"
        r"|(?:cloudbuild|codecov|azure-pipelines|appveyor)[^/]*\.ya?ml|(?:eslint|prettier)\.config\.\w+",
    ),
    Role.MANIFEST: _convention(
        names=r"go\.(?:mod|work)|package\.json|(?:requirements|constraints)[^/]*\.(?:txt|in)|pyproject\.toml"
        r"|cargo\.toml|gemfile|pom\.xml|dockerfile[^/]*|[^/]*\.gradle(?:\.kts)?|libs\.versions\.toml|pnpm-workspace\.yaml"
    ),
    Role.GENERATED: _convention(
        folders="generated|dist", names=r"[^/]*generated[^/]*|[^/]*(?:\.pb\.go|_pb2\.py|[._]gen\.\w+|\.min\.js)"
    ),
}
# Markdown among the source files can be what the product serves.
_CONTENT = regex(r"(?:src|cmd|pkg|lib|app)/(?:.*/)?(?:prompts?|skills|templates?|content)/(?!readme)[^/]+", re.I)
API_PATH = r"^(?!.*internal/)(?:.*[/_.])?(?:apis?|schemas?|serializers?|dtos?|v\d+(?:(?:alpha|beta)\d+)?)[/_.]"
_PUBLIC_TYPES = regex(rf"{API_PATH}|(?:(?:index|public)|^(?!.*src/).*)\.d\.ts$")
# Among a product's code, these usually hold programs for its developers.
_TOOL_FOLDER = regex(
    r"(?i)(?:^|/)(?:tools|(?:build)?scripts|examples?|samples?|demo|bench|benchmarks|codegen|gen|generator|playground)/"
)
_PRIVATE = word_set("internal private")
_LONGEST_PATH = 400


def role_of(path: str, settings: DraftingSettings) -> Role:
    path = path[-_LONGEST_PATH:]
    if matches_any(path, settings.shipped_paths):
        return Role.SHIPPED
    if matches_any(path, settings.internal_paths):
        return Role.INTERNAL
    role = next((role for role, convention in _CONVENTIONS.items() if re.search(convention, path)), Role.SHIPPED)
    return Role.SHIPPED if role is Role.DOCS and _CONTENT.match(path) else role


def is_public(path: str, is_field: bool, settings: DraftingSettings) -> bool:
    """Tell whether users surely see what the file declares. A field must be in an API, such as `api/v1`."""
    is_seen = not is_field or (_PUBLIC_TYPES.search(path) and _PRIVATE.isdisjoint(parts_of(path[-_LONGEST_PATH:])))
    return matches_any(path, settings.shipped_paths) or bool(is_seen and not _TOOL_FOLDER.search(path))
