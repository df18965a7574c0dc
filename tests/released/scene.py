"""What was on GitHub, and in the App's memory, when each release wrote the files in `stored/`."""

import itertools
from types import SimpleNamespace

from bot.history.sources import NoteSource
from bot.model.earlier import EarlierNote
from bot.model.ledger import Ignored, LabelRounds, Ledger, NoteEdit, Record, ShownDraft
from bot.model.pull import PullRef, Repo
from bot.model.verdict import Draft

PRESETS = ("default", "electron", "gardener", "kubernetes", "moby", "prometheus", "terraform", "tidb")
CHANGELOG = "## v1.1.0\n### Fixed\n- Fixed a crash when the upload queue is empty. (#90, @contributor)\n"
UNTIDY = "```release-note\nadd a `--colour` flag to the export command\n```\n"
MERGED = "Added a `--quiet` flag to the import command."
IMPORTED = ("Added a dark theme.", "Removed the `--legacy` flag.", "Fixed the order of exported rows.")

# No field of these has its default.
RECORD = Record(
    note="digest",
    shown=ShownDraft(Draft("Added a naïve --> mode.", "From the title.", "feature", True), "basis", "asked-for"),
    ignored=(Ignored("past-tense", "maintainer", True),),
    changes=(NoteEdit("comment:1", "contributor", "before", "after", ("There is nothing to apply.",)),),
    has_review=True,
    labels_paused="paused",
)
LEDGER = Ledger(RECORD, ("comment:1", "click:2"), LabelRounds("state", 2, 1.5), "2020-01-02T03:04:05Z", True)
NOTE = EarlierNote(
    "Renamed `größe`.\n\nUse `size`.", 7, ("WID-12",), "contributor", ("v1.0.1", "v1.1.0"), "Feature", ("CLI",), True
)
SOURCE = NoteSource([NOTE], {8: "Reworded.", 9: None}, "v1.0.1", "2020-01-02T03:04:05Z")
FULL_PULL = PullRef(Repo("acme", "archive", 77), 7)
"""Where `LEDGER` and `SOURCE` are stored."""


def number_from(github, first):
    """Fix the next ids and commits, however many the stand-in has used up."""
    github.next_id = itertools.count(first).__next__


def stage(github):
    """Two repositories, with a pull request for each kind of job."""
    number_from(github, 10_000)
    repo = github.create_repo(files={"CHANGELOG.md": CHANGELOG})
    number_from(github, 11_000)
    scene = SimpleNamespace(repo=repo, leaving=github.create_repo("acme/leaving", files={"CHANGELOG.md": CHANGELOG}))
    bodies = {
        "edited": UNTIDY,
        "commented": "No note here.",
        "clicked": UNTIDY,
        "rerun": UNTIDY,
        "suite": UNTIDY,
        "queued": UNTIDY,
        "merged": f"```release-note\n{MERGED}\n```\n",
    }
    for first, (name, body) in zip(itertools.count(12_000, 1_000), bodies.items()):
        number_from(github, first)
        setattr(scene, name, repo.open_pull(body))
    scene.left = scene.leaving.open_pull(UNTIDY)
    scene.merged.merge()
    return scene


def act_unattended(github, scene):
    """What people did after the App had stopped answering."""
    scene.edited.edit(UNTIDY.replace("colour", "width"))
    number_from(github, 30_000)
    scene.command = scene.commented.comment("/release-note-none")
    number_from(github, 31_000)
    scene.group_sha = scene.queued.enqueue()
    scene.repo.push({"CHANGELOG.md": "## v1.2.0\n- Added a dark theme. (#91)\n\n" + CHANGELOG})
    github.deselect(scene.leaving)
