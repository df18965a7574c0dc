"""Configs that were written for a release keep their meaning. See `samples` for how they were made."""

import json

import pytest
import yaml

from tests.clones import Clone
from tests.released.samples import for_each_case
from tests.terminal import relnote

CONFIG = ".github/relnote.yml"


@for_each_case("0.2.0/places.yml")
def test_a_config_from_init_finds_the_note(app, case):
    pull = app.create_repo(files=case["files"], installed=False).open_pull(**case["pull"])
    done = app.run("check", pull.url, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["note"]) == (0, "Fixed a crash in the cache.")


@for_each_case("0.2.0/places.yml")
def test_every_key_that_init_wrote_is_in_force(case, tmp_path):
    Clone(tmp_path).commit("Start", case["files"])
    shown = yaml.safe_load(relnote("config", "show", folder=tmp_path).stdout)
    written = yaml.safe_load(case["files"][CONFIG])
    assert shown["preset"] == written.pop("preset")
    for section, keys in written.items():
        assert keys.items() <= shown[section].items()


@for_each_case("0.2.0/forms.yml")
def test_a_form_that_init_learnt_gives_the_same_release(app, case):
    # There is no changelog to learn from, so the form can only come from the config.
    repo = app.create_repo(config=case["config"], installed=False)
    repo.tag("v1.1.0")
    for note in ("ui: Add a pager.", "Fix a `hang`."):
        repo.open_pull(f"```release-note\n{note}\n```").merge()
    release = ("--from", "v1.1.0", "--release", "v1.2.0", "--date", "2021-04-03")
    assert app.run("changelog", "--repo", repo.full_name, *release).stdout == case["printed"]


@pytest.mark.parametrize(("files", "in_description"), [({}, True), ({".changelog/README.md": "Notes."}, False)])
def test_terraform_asks_for_a_file_only_where_the_project_has_such_files(app, files, in_description):
    pull = app.create_repo(config="preset: terraform", files=files).open_pull("Why.", title="compute: Add disk labels")
    app.settle()
    assert (".changelog/" not in pull.bot_comments[0].body) == in_description
    pull.comment("/release-note apply")
    app.settle()
    assert "compute: added disk labels" in pull.body
