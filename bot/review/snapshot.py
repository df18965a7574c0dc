"""Everything that a decision on one pull request depends on, read beforehand."""

from dataclasses import dataclass

from bot.commands.request import Access
from bot.model.actions import Posted
from bot.model.ledger import Ledger, ShownDraft
from bot.model.pull import Pull
from bot.review.incoming import IncomingCommands
from bot.rules.context import Context
from bot.settings.parse import ConfigError


@dataclass(frozen=True)
class InvalidConfig:
    """Takes the place of a review's context while the default branch's config cannot be used."""

    pull: Pull
    error: ConfigError
    mended_here: bool
    """Whether this pull request would leave the config valid."""


@dataclass(frozen=True)
class Snapshot:
    context: Context | InvalidConfig
    posted: Posted
    ledger: Ledger
    model_draft: ShownDraft | None = None
    """The model's draft of a missing note, if it was asked just now."""
    rerun: bool = False
    """Someone has asked for the check again, so it is posted even if it is the same."""
    in_workflow: bool = False
    """A workflow has no check run of its own, hears no commands, and remembers nothing between runs."""
    incoming: IncomingCommands | None = None
    """Commands that have not been answered yet. The remaining fields are what they need."""
    access: Access = Access.UNKNOWN
    proposal: ShownDraft | None = None
    rewording: ShownDraft | None = None
    quiet: bool = False
    """A rescan asks for the check and the labels, and no new comment."""
