"""`relnote init` finds where a project keeps its notes."""

import pytest

from bot.local.project import with_checkout_settings
from bot.rules.catalog import load_config
from bot.tools.fragments import fragment_folders
from tests.cases import NOTE, block
from tests.clones import Clone
from tests.notes.projects import CHANGELOG, PROJECTS, PYPROJECT
from tests.terminal import relnote

THINGS = ["uploads", "exports", "searches", "logins", "backups", "imports"]


def init(folder, *commits):
    clone = Clone(folder)
    for message, files in commits:
        clone.commit(message, files)
    assert relnote("init", folder=folder).returncode == 0
    return with_checkout_settings(load_config((folder / ".github/relnote.yml").read_text()), folder)


@pytest.mark.parametrize(
    ("files", "tool", "folders"),
    [
        (PROJECTS["towncrier"][1], "towncrier", ("news",)),
        (PROJECTS["changesets"][1], "changesets", (".changeset",)),
        (PROJECTS["chloggen"][1], "chloggen", (".chloggen",)),
        ({".changelog/4.txt": block(NOTE, "release-note:bug")}, "go-changelog", (".changelog",)),
        ({".changeset/README.md": "Hello."}, "changesets", (".changeset",)),
        ({".chloggen/TEMPLATE.yaml": "note:"}, "chloggen", (".chloggen",)),
        ({"src/app/newsfragments/4.added": NOTE}, "towncrier", ("src/app/newsfragments",)),
        ({".changie.yml": "changesDir: changes\nunreleasedDir: next"}, "changie", ("changes/next",)),
        ({".changes/unreleased/a.yaml": "body: A"}, "changie", (".changes/unreleased",)),
        ({"reno.yaml": "notesdir: news"}, "reno", ("releasenotes/news",)),
        ({"setup.cfg": "[scriv]\nfragment_directory = news"}, "scriv", ("news",)),
        ({"changelog.d/20300101_120000_sam.md": f"- {NOTE}"}, "scriv", ("changelog.d",)),
        ({"a/pyproject.toml": PYPROJECT, "b/towncrier.toml": PYPROJECT}, "towncrier", ("a/news", "b/news")),
        ({"pyproject.toml": PYPROJECT, "a/news/1.bugfix": NOTE}, "towncrier", ("a/news",)),
        ({"web/.changeset/config.json": "{}"}, "changesets", ("web/.changeset",)),
        ({"changelogs/unreleased/4-login.md": NOTE}, "plain", ("changelogs/unreleased",)),
        ({"tests/data/pyproject.toml": PYPROJECT, "pyproject.toml": "[broken"}, "plain", ()),
    ],
)
def test_a_folder_of_notes(tmp_path, files, tool, folders):
    config = init(tmp_path, ("Start", files))
    assert (config.notes.tool, fragment_folders(config)) == (tool, folders)


def test_the_names_of_earlier_files_give_the_form(tmp_path):
    commits = [(f"Fix {it}", {"app.py": it, f"changes/{n}-sam-small.md": NOTE}) for n, it in enumerate(THINGS)]
    notes = init(tmp_path, ("Start", {}), *commits).notes
    assert (notes.folders, notes.file_name, notes.types) == (("changes",), "{number}-{author}-{type}.md", ("small",))


@pytest.mark.parametrize("names", [("v2-0", "v2-1", "v2-2"), ("alder", "birch", "cedar")])
def test_pages_about_releases_are_not_taken_for_notes(tmp_path, names):
    pages = {f"docs/release-notes/old/{name}.md": NOTE for name in names}
    config = init(tmp_path, ("Start", {"CHANGELOG.md": CHANGELOG}), ("Move the pages", pages))
    assert config.notes.origins == ("changelog", "description")


def test_a_guess_leaves_the_description_open(tmp_path):
    assert init(tmp_path, ("Start", {"CHANGELOG.md": CHANGELOG})).notes.origins == ("changelog", "description")


def test_a_template_with_a_block_outweighs_an_unreleased_section(tmp_path):
    files = {"CHANGELOG.md": CHANGELOG, ".github/pull_request_template.md": block("")}
    assert init(tmp_path, ("Start", files)).notes.origins == ("description",)


def test_notes_that_are_written_at_release_time(tmp_path):
    commits = [(f"Speed up {it} (#{n})", {"app.py": it}) for n, it in enumerate(THINGS, 1)]
    changelog = "## 1.0.0\n\n" + "".join(f"- Speed up {it} (#{n})\n" for n, it in enumerate(THINGS, 1))
    config = init(tmp_path, ("Start", {}), *commits, ("Release", {"CHANGELOG.md": changelog}))
    assert not config.notes.required


def test_a_sparse_checkout_has_all_its_packages(tmp_path):
    clone = Clone(tmp_path)
    clone.commit("Start", PROJECTS["changesets"][1])
    clone.git("sparse-checkout", "set", "packages/ui")
    config = with_checkout_settings(load_config(preset="changesets"), tmp_path)
    assert list(config.notes.components) == ["@acme/core", "@acme/ui"]


@pytest.mark.parametrize("folder", ["releasenotes/notes", "test/fixtures/release-notes"])
def test_renos_files_are_told_from_fixtures(tmp_path, folder):
    commits = [(f"Fix {it}", {"app.py": it, f"{folder}/{it}.yaml": f"fixes: [{NOTE}]"}) for it in THINGS]
    notes = init(tmp_path, ("Start", {}), *commits).notes
    is_renos = folder == "releasenotes/notes"
    assert (notes.origins, notes.tool) == ((("files",), "reno") if is_renos else (("description",), "plain"))


def test_a_first_audit_spares_what_the_project_leaves_out(tmp_path):
    clone = Clone(tmp_path)
    clone.commit("Start", {"pyproject.toml": PYPROJECT})
    for n in range(1, 16):
        clone.commit(f"Fix part {n} (#{n})", {"app.py": f"{n}", f"news/{n}.bugfix.rst": f"Fixed part {n}."})
        clone.commit(f"Run job {n} (#{100 + n})", {".github/workflows/ci.yml": f"{n}"})
    clone.commit("Test it (#21)", {"tests/test_app.py": ""})
    clone.commit("Push directly", {"app.py": ""})
    result = relnote("audit", "--last", "8", folder=tmp_path)
    assert "Notes are in files that towncrier reads" in result.stderr
    assert "3 published, 4 none, 0 missing" in result.stdout


def test_a_date_in_a_name_is_not_a_pull_requests_number(tmp_path):
    commits = [(f"Fix {it}", {"app.py": it, f"changes/2031040{n}_sam.md": NOTE}) for n, it in enumerate(THINGS)]
    notes = init(tmp_path, ("Start", {}), *commits).notes
    assert (notes.folders, notes.file_name) == (("changes",), None)


def test_a_folder_in_each_package_counts_in_quiet_packages_too(tmp_path):
    commits = [(f"Fix {it}", {"app.py": it, f"packages/core/.changes/{it}.md": NOTE}) for it in THINGS]
    config = init(tmp_path, ("Start", {"packages/ui/.changes/.gitkeep": ""}), *commits)
    assert config.notes.folders == ("packages/core/.changes", "packages/*/.changes")


def test_neither_an_archive_nor_a_copy_is_the_changelog(tmp_path):
    archive = "## 0.9.0\n\n" + "".join(f"- Made {one} wait for {other}.\n" for one in THINGS for other in THINGS)
    files = {"CHANGELOG.md": CHANGELOG, "CHANGELOG_OLD.md": archive, "ui/CHANGELOG.md": CHANGELOG}
    config = init(tmp_path, ("Start", files))
    assert (config.changelog.path, config.notes.changelogs) == ("CHANGELOG.md", ("CHANGELOG.md",))
