"""The maps file that the desk writes into: which it is, and what stays of it."""

import pytest
import yaml

from bot.model.errors import UserError
from bot.origins.map_writing import HEADER, MapChange, with_changes
from bot.origins.maps import Override, read_maps
from bot.release.request import ReleaseRequest
from bot.service.desk import Editor
from tests.desk.projects import project
from tests.terminal import relnote

NOTE = Override(pr=2, was="Fixed a hang.")
OTHER = "pr: 7   # Leave this.\nreleasenote: {text:   'Mended.'}\n"
BY_HAND = {
    "documents": f"# One\n{OTHER}---\n# Two\npr: 2  # Three\nreleasenote:\n  # Four\n  kinds: [bug]  # Five\n# Six\n",
    "first": f"pr: 2\nreleasenote:\n  kinds:\n  - bug\n  text: |\n    Old # words.\n\n# One\n---\n{OTHER}",
    "list": "- pr: 2  # One\n  releasenote:\n    kinds: [bug]  # Two\n- pr: 7\n  releasenote: {text: Mended.}\n",
    "JSON": '[{"pr": 2, "releasenote": {"kinds": ["bug"]}},\n {"pr": 7, "releasenote": {"text": "Mended."}}]',
    "indented": f"{OTHER}--- # One\n  pr: 2\n  releasenote: {{kinds: [bug]}} # Two\n...\n",
    "flow last": f"{OTHER}---\nreleasenote: {{kinds: [bug]}}\npr: 2\ndatafields:\n  a: [1, {{b: 2}}] # One\n",
}


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), str.rstrip])
@pytest.mark.parametrize("shape", BY_HAND)
def test_a_file_written_by_hand_keeps_its_comments_and_other_maps(shape, saved):
    before = saved(BY_HAND[shape])
    changes = [MapChange(NOTE, {"text": "New: #1\nwords."}, (None,)), MapChange(Override(pr=9, was=""), {"rank": 1})]
    after = with_changes(before, "maps.yaml", changes)
    maps = {key: each.model_dump(exclude_none=True) for key, [each] in read_maps([("maps.yaml", after)]).items()}
    assert maps == {2: {"text": "New: #1\nwords.", "kinds": ("bug",)}, 7: {"text": "Mended."}, 9: {"rank": 1}}
    for kept in (saved(OTHER).strip("\ufeff\r\n"), "# One", "# Two", "# Three", "# Four", "# Five", "# Six", "{b: 2}"):
        assert after.count(kept) == before.count(kept)
    assert "\r" not in before or after.count("\n") == after.count("\r\n")
    dropped = with_changes(after, "maps.yaml", [MapChange(NOTE, None)])
    assert not any(each.text for each in read_maps([("maps.yaml", dropped)]).get(2, ())) and "Mended." in dropped


@pytest.mark.parametrize("text", ["null", "12", 'a "b" \\ #c: d', "é 🙂 \x85 \u2028 \x7f", "a\n---\nb"])
def test_a_text_is_written_as_a_text(text):
    written = with_changes("", "maps.yaml", [MapChange(NOTE, {"text": text, "action_required": True})])
    fields = {"text": text, "action_required": True}
    assert yaml.safe_load(written) == {"pr": 2, "was": "Fixed a hang.", "releasenote": fields}
    assert with_changes(written, "maps.yaml", [MapChange(NOTE, None)]) == HEADER


def take(editor, step, words, **fields):
    row = next(row for row in editor.desk.rows.values() if words in row.words)
    return editor.take({"step": step, "row": row.id, "version": str(editor.version), **fields})


def test_steps_that_krel_knows_are_saved_in_its_keys(tmp_path, monkeypatch):
    clone = project(tmp_path, "kubernetes")
    monkeypatch.chdir(clone.root)
    editor = Editor(ReleaseRequest(), print)
    take(editor, "move", "a hang", section="Bug or Regression")
    take(editor, "reword", "a hang", text="Fixed a stall.")
    take(editor, "breaking", "a stall")
    fields = {"kinds": ["bug"], "text": "Fixed a stall.", "action_required": True}
    assert yaml.safe_load(clone.maps.read_text()) == {"pr": 2, "was": "Fixed a hang.", "releasenote": fields}
    with pytest.raises(UserError, match="Take off its mark"):
        take(editor, "move", "a stall", section="Feature")


def test_a_folder_of_maps_gets_a_file_that_has_the_last_word(tmp_path, monkeypatch):
    clone = project(tmp_path)
    monkeypatch.chdir(clone.root)
    (folder := tmp_path / "maps").mkdir()
    (folder / "zz.yaml").write_text("pr: 2\nreleasenote: {text: Fixed a freeze.}\n")
    editor = Editor(ReleaseRequest(map_paths=(folder,)), print)
    take(editor, "reword", "a freeze", text="Fixed a stall.")
    take(editor, "leave-out", "a leak")
    assert relnote("changelog", "--maps", folder, folder=clone.root).stdout == editor.desk.release.page()
    assert "Fixed a stall." in editor.desk.release.page() and not clone.maps.exists()


def test_the_usual_file_is_read_unless_maps_are_given_and_may_hold_old_releases(tmp_path):
    clone = project(tmp_path)
    clone.maps.write_text("pr: 2\nreleasenote: {text: Fixed a stall.}\n---\npr: 90\nreleasenote: {text: Old.}\n")
    (clone.root / "other.yaml").write_text(HEADER)
    usual = relnote("changelog", folder=clone.root / ".github")
    assert "Fixed a stall." in usual.stdout and "#90" not in usual.stderr
    assert "Fixed a hang." in relnote("changelog", "--maps", "other.yaml", folder=clone.root).stdout


def test_a_hand_edit_of_the_changelog_is_read_before_it_is_written(tmp_path, monkeypatch):
    clone = project(tmp_path, "unreleased")
    monkeypatch.chdir(clone.root)
    editor = Editor(ReleaseRequest(), print)
    clone.changelog.write_text(clone.changelog.read_text().replace("a lamp", "a lantern"))
    with pytest.raises(UserError, match="changed elsewhere"):
        take(editor, "write", "")
    take(editor, "write", "")
    clone.changelog.write_text(clone.changelog.read_text().replace("Fixed a leak", "Fixed a drip"))
    editor.catch_up()
    take(editor, "write", "")
    written = clone.changelog.read_text()
    assert "a lantern" in written and "Fixed a drip" in written and "Fixed a leak" not in written


def test_a_later_write_is_what_the_page_shows_until_someone_edits_the_changelog(tmp_path, monkeypatch):
    clone = project(tmp_path)
    monkeypatch.chdir(clone.root)
    editor = Editor(ReleaseRequest(), print)
    take(editor, "reword", "a hang", text="Fixed a stall.")
    take(editor, "write", "")
    clone.maps.unlink()
    editor = Editor(ReleaseRequest(), print)
    take(editor, "breaking", "a leak")
    assert "differ" not in take(editor, "write", "")["message"]
    release = editor.desk.release
    assert release.body(release.file_form) in clone.changelog.read_text()

    clone.changelog.write_text(clone.changelog.read_text().replace("Fixed a leak", "Fixed a drip"))
    editor.catch_up()
    take(editor, "reword", "a hang", text="Fixed a freeze.")
    message = take(editor, "write", "")["message"]
    assert "may differ from this page" in message and 'Took out "Fixed a hang."' in message
    written = clone.changelog.read_text()
    assert [words in written for words in ("a drip", "a freeze", "a leak", "a hang")] == [True, True, False, False]


@pytest.mark.parametrize("text", ["", "TBD", "#12", "Nothing changed yet."])
def test_a_placeholder_is_refused_since_the_entry_would_vanish(text, tmp_path, monkeypatch):
    clone = project(tmp_path, "unreleased")
    monkeypatch.chdir(clone.root)
    with pytest.raises(UserError, match="say what changed"):
        take(Editor(ReleaseRequest(), print), "reword", "a switch", text=text)
    assert not clone.maps.exists()
