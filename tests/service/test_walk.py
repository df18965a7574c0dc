"""From any comment or refusal, doing what it says makes the check green, wherever the project keeps its notes."""

from typing import NamedTuple

import pytest

from bot.review import marks
from tests.cases import NOTE, ROUGH, block
from tests.reader import WORDY, instructions
from tests.terminal import run_action

MOST_STEPS = 4
STRICT = "comment_severity: suggestion\nstyle: {tense: past, capital: upper, final_period: require}\n"
CHANGELOG = "# Changelog\n\n## Unreleased\n\n### Added\n\n- Added a theme.\n\n### Fixed\n\n{}- Fixed a leak.\n"


class Project(NamedTuple):
    config: str
    files: dict
    path: str = ""
    form: str = "{}\n"

    def with_note(self, note):
        """The arguments of a pull request that has this note where the project keeps them."""
        if self.path:
            return {"contents": {self.path: self.form.format(note)}}
        return {"title": note} if "title" in self.config else {"body": self.form.format(note)}


PROJECTS = {
    "description": Project("preset: kubernetes", {}, form=block("{}")),
    "line": Project("preset: electron", {}, form="Notes: {}"),
    "typed": Project("preset: gardener", {}, form=block("{}", "bugfix user")),
    "title": Project("notes: {origins: [title]}", {}),
    "entry": Project(
        "notes: {origins: [changelog], skip_labels: [no news]}",
        {"CHANGELOG.md": CHANGELOG.format("")},
        "CHANGELOG.md",
        CHANGELOG.format("- {}\n"),
    ),
    "towncrier": Project(
        "preset: towncrier", {"towncrier.toml": '[tool.towncrier]\ndirectory = "news"\n'}, "news/+cache.bugfix.rst"
    ),
    "changesets": Project(
        "preset: changesets",
        {".changeset/config.json": "{}", "package.json": '{"name": "widgets", "version": "1.0.0"}'},
        ".changeset/cache.md",
        "---\n'widgets': patch\n---\n\n{}\n",
    ),
    "chloggen": Project(
        "preset: chloggen",
        {".chloggen/config.yaml": "entries_dir: .chloggen\n"},
        ".chloggen/cache.yaml",
        "change_type: bug_fix\ncomponent: src\nnote: {}\nissues: [1]\n",
    ),
    "go-changelog": Project("preset: go-changelog", {}, ".changelog/1.txt", block("{}", "release-note:bug") + "\n"),
}
ORIGINS = ("description", "title", "entry", "towncrier")

STATES = {
    "nothing to draft from": lambda _: {"title": "Updates"},
    "a draft": lambda _: {"title": ROUGH},
    "only tests": lambda _: {"title": "Add a test", "files": ["tests/test_cache.py"]},
    "a placeholder": lambda project: project.with_note("Write your release note here."),
    "in the description": lambda _: {"body": block(NOTE)},
    "a safe fix": lambda project: project.with_note(ROUGH),
    "a rewrite": lambda project: project.with_note(WORDY),
}
TRIES = [
    ("nothing to draft from", "/release-note Fixed a crash"),
    ("nothing to draft from", "/release-note-edit Fixed a crash"),
    ("nothing to draft from", "/release-note-edit"),
    ("nothing to draft from", "/release-note draft"),
    ("nothing to draft from", "/releasenote fix"),
    ("a draft", "/release-note apply"),
    ("a safe fix", "/release-note fix"),
    ("a safe fix", "/release-note ignore"),
    ("a rewrite", "/release-note fix"),
    ("a rewrite", "/release-note-none"),
]


def start(app, name, state, config=""):
    project = PROJECTS[name]
    repo = app.create_repo(config=f"{project.config}\n{STRICT}{config}", files=project.files)
    return repo.open_pull(**{"title": "Updates", "files": ["src/cache.py"], "fork": True, **STATES[state](project)})


def latest_word(pull):
    """The bot's reply to the last comment, or else its review. None when it has nothing more to ask."""
    reviews = [it.body for it in pull.bot_comments if it.body.startswith(marks.REVIEW)]
    if not reviews and pull.check.conclusion == "success":
        return None
    last = pull.comments[-1].body if pull.comments else ""
    return last if marks.REPLY.match(last) else next(iter(reviews), pull.check.summary)


def walk(begin, settle, read, choice=0):
    """Do each thing that the first message offers, on a pull request of its own, and then the first each time."""
    pull = begin()
    trail, offered = [], 0
    while text := read(pull):
        steps = instructions(text, pull)
        assert steps, "\n\n".join([*trail, "A dead end:", text])
        assert len(trail) < MOST_STEPS, "\n\n".join([*trail, "A circle:", text])
        offered = offered or len(steps)
        said, act = steps[0 if trail else choice]
        trail.append(said)
        act()
        settle()
    if choice + 1 < offered:
        walk(begin, settle, read, choice + 1)
    return offered


def walk_with_app(app, name, state, command=None, config=""):
    def begin():
        pull = start(app, name, state, config)
        app.settle()
        if command:
            pull.comment(command)
            app.settle()
        return pull

    return walk(begin, app.settle, latest_word)


def has_advice(name, state):
    """Whether the bot has anything to ask. A title is always a note, and a block in the description mostly is."""
    if name == "title":
        return state != "in the description"
    if state == "only tests":
        return name not in ("entry", "towncrier")
    return state != "in the description" or bool(PROJECTS[name].path) or name == "line"


@pytest.mark.also_served
@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("name", ORIGINS)
def test_each_way_that_a_comment_offers_ends_in_green(app, name, state):
    assert bool(walk_with_app(app, name, state)) == has_advice(name, state)


@pytest.mark.slow
@pytest.mark.parametrize("state", ["nothing to draft from", "a draft", "a placeholder", "a safe fix", "a rewrite"])
@pytest.mark.parametrize("name", [name for name in PROJECTS if name not in ORIGINS])
def test_and_in_other_forms_of_note(app, name, state):
    assert walk_with_app(app, name, state)


@pytest.mark.also_served
@pytest.mark.parametrize(("state", "command"), TRIES)
@pytest.mark.parametrize(
    "name", ["description", "towncrier", *(pytest.param(it, marks=pytest.mark.slow) for it in ("title", "entry"))]
)
def test_each_way_that_a_reply_offers_ends_in_green(app, name, state, command):
    walk_with_app(app, name, state, command)


@pytest.mark.also_served
@pytest.mark.parametrize("name", ORIGINS)
def test_the_way_leads_through_a_required_sign_off(app, name):
    assert walk_with_app(app, name, "a safe fix", "/release-note approve", "sign_off: {required: always}")


@pytest.mark.parametrize("state", ["nothing to draft from", "a draft", "a placeholder", "a safe fix", "a rewrite"])
@pytest.mark.parametrize("name", ORIGINS)
def test_the_actions_advice_needs_no_command(github, tmp_path, name, state):
    names = (f"acme/widgets{number}" for number in range(10))

    class Unhosted:
        def create_repo(self, config, files):
            return github.create_repo(next(names), files={**files, ".github/relnote.yml": config}, installed=False)

    def read(pull):
        step = run_action(pull, tmp_path)
        text = "".join(comment.body for comment in pull.bot_comments)
        assert "/release-note" not in text + step.summary
        assert text or step.code == 0
        return text

    assert walk(lambda: start(Unhosted(), name, state), lambda: None, read)
