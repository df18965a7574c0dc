"""What a review concludes."""

from dataclasses import field
from enum import StrEnum

from bot.model.earlier import Similar
from bot.model.origin import DESCRIPTION, Fix, Origin
from bot.model.values import value_class

NONE = "NONE"
# Findings that come from no rule, so that nothing can silence them.
INVALID_CONFIG = "invalid-config"
SIGN_OFF = "sign-off"


class Status(StrEnum):
    NOTE = "note"
    ACTION_REQUIRED = "action-required"
    NONE = "none"
    MISSING = "missing"

    @property
    def has_note(self) -> bool:
        return self in (Status.NOTE, Status.ACTION_REQUIRED)


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    SUGGESTION = "suggestion"

    def is_at_least(self, least: str) -> bool:
        gravest_first = list(Severity)
        return gravest_first.index(self) <= gravest_first.index(Severity(least))


@value_class
class Finding:
    """A problem as people see it. In a file, `line` counts from the top of the file."""

    rule: str
    severity: Severity
    message: str
    line: int = 1
    column: int = 1
    fixable: bool = False
    suggestion: str | None = None
    """The whole note after a rewrite that needs a person's judgement."""
    origin: Origin = DESCRIPTION
    line_text: str = field(default="", compare=False, repr=False)

    def as_json(self) -> dict[str, object]:
        keys = ("rule", "severity", "message", "line", "column", "fixable", "suggestion")
        return {key: getattr(self, key) for key in keys} | {"path": self.origin.path}


@value_class
class Draft:
    text: str | None
    """The proposed note, `NONE`, or None when there is nothing to go on."""
    reason: str = ""
    """One sentence for the author: where the draft came from, why no note is needed, or what to write."""
    type: str | None = None
    """The block's type, in dialects that put one on the fence."""
    by_model: bool = False


@value_class
class Parent:
    """A pull request that a backport names."""

    number: int
    status: Status
    note: str | None = None
    author: str = ""
    ancestors: tuple[int, ...] = field(default=(), compare=False)
    """The pull requests that it inherits from in turn."""


@value_class
class Review:
    """The conclusion about one pull request: its note, what is wrong with it, and what to propose."""

    status: Status
    note: str | None
    fixed: str | None
    fixed_body: str
    """The description after every safe fix."""
    findings: tuple[Finding, ...] = ()
    draft: Draft | None = None
    similar: tuple[Similar, ...] = ()
    labels: tuple[str, ...] = ()
    inherited: tuple[Parent, ...] = ()
    """The parents whose notes an empty backport takes."""
    exemption: str | None = None
    """Why this pull request needs no note, when the reason is not its block."""
    spared: str | None = None
    """Why relnote guesses that it needs none, where that guess is all that lets it pass."""
    fixes: tuple[Fix, ...] = ()
    """One for each origin that the safe fixes change."""

    @property
    def failed(self) -> bool:
        return any(finding.severity is Severity.ERROR for finding in self.findings)
