"""What the bot remembers about one pull request. It is stored, so a new field needs a default."""

from dataclasses import field, replace

from bot.model.values import value_class
from bot.model.verdict import Draft


@value_class
class Ignored:
    """A rule that someone silenced on this pull request."""

    rule: str
    by: str
    by_writer: bool
    """Without write access it stops counting if the rule later becomes an error."""


@value_class
class NoteEdit:
    """An edit of the note that a command made. `before` and `after` are digests of the note."""

    key: str
    by: str
    before: str
    after: str
    refusals: tuple[str, ...] = ()
    """The refusals from the same comment, kept in case the job is cut short before it can reply."""


@value_class
class ShownDraft:
    """A draft that the review shows, and that `/release-note apply` would write."""

    draft: Draft
    basis: str = ""
    """A digest of the pull request as the model saw it; empty when no model was asked."""
    asked_for: str = ""
    """For a draft that a command asked for, the digest of the note that it would replace."""


@value_class
class SignOff:
    """Who has read the note. It counts only while the note has this digest."""

    by: str
    note: str


@value_class
class NeedGuess:
    """The learner's guess of whether a note is due. It stands until the pull request changes."""

    basis: str
    """A digest of what the learner read of the pull request."""
    reason: str
    """Why no note seems due, or empty if one may be."""


@value_class
class Record:
    """The remembered facts that affect a review. The check run holds a copy, so a dry run needs no database."""

    note: str = ""
    """The digest of the note that was reviewed."""
    shown: ShownDraft | None = None
    ignored: tuple[Ignored, ...] = ()
    changes: tuple[NoteEdit, ...] = ()
    has_review: bool = False
    """The bot has left a review here, which needs retiring if `feedback` changes."""
    labels_paused: str = ""
    """The note and commit for which the labels are left alone, as another bot keeps undoing them."""
    none_by_exemption: bool = False
    """The dry run's copy of the ledger's field, as it stands once the labels are set."""
    quiet_at: str = ""
    """A digest of the pull request as a quiet rescan found it. While it stays so, the bot starts no comment."""
    refused: tuple[str, ...] = ()
    """What GitHub did not let the last review do, as the check says it."""
    sign_off: SignOff | None = None
    guess: NeedGuess | None = None
    settled_at: int = 0
    """The place in the conversation of the latest command on the note or its sign-off. No earlier one may undo it."""

    def completed(self, digest: str) -> "Record":
        """Put the present note's digest where 0.2.0 stored only its first part, which covers the words."""

        def whole(stored: str) -> str:
            return digest if stored == digest.partition(".")[0] else stored

        return replace(
            self,
            note=whole(self.note),
            shown=self.shown and replace(self.shown, asked_for=whole(self.shown.asked_for)),
            changes=tuple(replace(edit, after=whole(edit.after)) for edit in self.changes),
            sign_off=self.sign_off and replace(self.sign_off, note=whole(self.sign_off.note)),
        )


@value_class
class LabelRounds:
    """How often the labels had to be set while the note and the head commit stayed the same."""

    state: str = ""
    count: int = 0
    since: float = 0


@value_class
class Ledger:
    """The `Record`, and the App's own bookkeeping, which only the database holds."""

    record: Record = field(default_factory=Record)
    handled: tuple[str, ...] = ()
    """The keys of comments and clicks that were answered, whether carried out or refused.

    One that comes from a deleted reply is spelt as in that reply's mark, so compare them as marks.
    """
    label_rounds: LabelRounds = field(default_factory=LabelRounds)
    updated_at: str = ""
    """The newest state of the pull request that was seen. A read that is older is stale."""
    none_by_exemption: bool = False
    """The none label is the bot's own, for an exemption, and must not outlast that."""
    labels_left: tuple[str, ...] | None = None
    """The `label_set` as the last review left it, if that changed any. An event with the same set is only its echo."""
    note_since: str = ""
    """The pull request's `updated_at` when its present note was first seen."""
    changed_by: str = ""
    """The key of the last comment or click that changed something. A job that runs again finds nothing left to do."""
