"""A release lists its contributors where the earlier ones do."""

import pytest

from bot.changelog.document import Changelog
from bot.changelog.learning import LearntForm
from tests.clones import Clone
from tests.terminal import relnote

OLD = "## 1.0.0\n\n* Add a door (#1)\n\n"
NEW = "### New Contributors\n\n* @dev0 made their first contribution in #1\n\n"
ALL = "### Contributors\n\n- [@dev0](https://github.com/dev0)\n"


@pytest.mark.parametrize(
    ("written", "key", "form"),
    [
        (NEW, "new_contributors", "### New Contributors\n\n* @{author} made their first contribution in #{number}"),
        (ALL, "contributors", "### Contributors\n\n- [@{author}](https://github.com/{author})"),
        ("### Contributors\n\n- Dev Zero\n", "contributors", "### Contributors\n\n- {name}"),
        ("### Contributors\n\n- @dev0, for the door\n", "contributors", "### Contributors\n\n- @{author}"),
        ("### ❤️ Contributors\n\nThanks!\n\n@dev0, @dev1\n", "contributors", "### ❤️ Contributors\n\n@{author}"),
        ("### Contributors\n\nThanks to all of you.\n", "contributors", None),
        ("### Notes for contributors\n\n- Run the tests\n", "contributors", None),
    ],
)
def test_the_form_of_a_list_is_learnt(written, key, form):
    assert LearntForm(Changelog(OLD + written)).release_keys().get(key) == form


def clone_with(folder, changelog):
    clone = Clone(folder)
    authors = [
        "Dev Zero <dev0@example.com>",
        "Dev Zero <1+dev0@users.noreply.github.com>",
        "Dev *One* <dev1@example.com>",
        "Dev Two <dev2@example.com>",
        "D2 <dev2@example.com>",
        "D2 <dev2@users.noreply.github.com>",
        "tidy[bot] <tidy[bot]@users.noreply.github.com>",
    ]
    for number, author in enumerate(authors, 1):
        clone.commit(f"Add part {number} (#{number})", {"CHANGELOG.md": changelog, "main.py": str(number)})
        clone.git("commit", "-q", "--amend", "--no-edit", f"--author={author}")
    clone.git("tag", "v1.0.0", "HEAD~6")
    return clone


def test_a_clone_lists_each_person_once_by_login_or_else_by_name(tmp_path):
    clone_with(tmp_path, OLD + NEW + ALL)
    assert relnote("changelog", folder=tmp_path).stdout.endswith(
        "\n\n### New Contributors\n\n"
        "* Dev \\*One\\* made their first contribution in #3\n"
        "* @dev2 made their first contribution in #4\n\n"
        "### Contributors\n\n"
        "- [@dev0](https://github.com/dev0)\n- Dev \\*One\\*\n- [@dev2](https://github.com/dev2)\n"
    )


def test_a_second_write_adds_who_has_joined_and_not_who_was_deleted(tmp_path):
    clone, path = clone_with(tmp_path, OLD + ALL), tmp_path / "CHANGELOG.md"
    relnote("changelog", "--write", folder=tmp_path)
    edited = path.read_text().replace("- Dev \\*One\\*\n", "")
    clone.git("checkout", "CHANGELOG.md")
    clone.commit("Add a pager (#9)", {"main.py": ""})
    clone.git("commit", "-q", "--amend", "--no-edit", "--author=Dev Three <dev3@example.com>")
    path.write_text(edited)
    relnote("changelog", "--write", folder=tmp_path)
    assert (
        "* Add a pager (#9)\n\n### Contributors\n\n"
        "- [@dev0](https://github.com/dev0)\n- [@dev2](https://github.com/dev2)\n- Dev Three\n\n## 1.0.0"
    ) in path.read_text()


def test_nobody_is_listed_where_the_project_lists_nobody(tmp_path):
    clone_with(tmp_path, OLD)
    done = relnote("changelog", folder=tmp_path)
    assert "Add part 3" in done.stdout and "ontributors" not in done.stdout


def test_a_shallow_clone_calls_nobody_new(tmp_path):
    clone = clone_with(tmp_path / "whole", OLD + NEW)
    clone.git("tag", "-f", "v1.0.0", "HEAD~3")
    clone.git("clone", "-q", "--depth=5", clone.root.as_uri(), "../shallow")
    done = relnote("changelog", folder=tmp_path / "shallow")
    assert "Add part 5" in done.stdout and "ontributors" not in done.stdout


def test_github_tells_who_is_new(github, tmp_path):
    repo = github.create_repo(files={"CHANGELOG.md": OLD + NEW})
    for at, author in enumerate(["dev0", "dev0", "dev1"]):
        repo.open_pull(title=f"Add part {at}", author=author, contents={"main.py": str(at)}).merge("squash")
        if not at:
            repo.tag("v1.0.0")
    done = relnote("changelog", "--repo", "acme/widgets", folder=tmp_path, **github.cli_environment())
    assert done.stdout.endswith("### New Contributors\n\n* @dev1 made their first contribution in #3\n")
