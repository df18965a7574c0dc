"""Configs that were written for the release d860354 keep their meaning."""

import pytest


@pytest.mark.parametrize(("files", "in_description"), [({}, True), ({".changelog/README.md": "Notes."}, False)])
def test_terraform_asks_for_a_file_only_where_the_project_has_such_files(app, files, in_description):
    pull = app.create_repo(config="preset: terraform", files=files).open_pull("Why.", title="compute: Add disk labels")
    app.settle()
    assert (".changelog/" not in pull.bot_comments[0].body) == in_description
    pull.comment("/release-note apply")
    app.settle()
    assert "compute: added disk labels" in pull.body
