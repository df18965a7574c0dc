"""Rebuilding and measuring the shipped weights, on six small projects."""

import json

import pytest

from bot.habits.past import SHIPPED_WEIGHTS
from tests.clones import Clone
from training import build, measure


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    clones, rows = tmp_path_factory.mktemp("clones"), ["repository\tcommit\tnotes\tpaths"]
    for name in ("alder", "birch", "cedar", "elm", "hazel", "larch"):
        clone = Clone(clones / f"acme+{name}")
        clone.commit("Start", {"README.md": name})
        for number in range(1, 13, 2):
            note = {f"news/{number}.bugfix": "Fixed a crash.\n"}
            clone.commit(f"Fix a crash of {name} (#{number})", {"src/a.py": str(number), **note})
            clone.commit(f"Tidy the tests (#{number + 1})", {"tests/test_a.py": str(number)})
        rows.append(f"acme/{name}\t{clone.git('rev-parse', 'HEAD')}\ttowncrier\tnews")
    (clones / "projects.tsv").write_text("\n".join(rows))
    return [str(clones), "--projects", str(clones / "projects.tsv"), "--keep", str(clones / "kept")]


def test_the_weights_hold_what_projects_share_and_no_word_of_one(arguments, tmp_path):
    for name in ("first", "again"):
        build.main([*arguments, "--output", str(tmp_path / name)])
    text = (tmp_path / "first").read_text()
    assert json.loads(text)["word:tidy"]["none"] > 0 > json.loads(text)["word:crash"]["none"]
    assert "alder" not in text
    assert (tmp_path / "again").read_text() == text


def test_the_table_has_a_line_for_each_project(arguments, capsys):
    measure.main(arguments)
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()[1:]]
    assert names[0] == "acme/alder" and names[-1] == "mean" and len(names) == 7


def test_a_missing_clone_is_named(arguments, tmp_path):
    with pytest.raises(SystemExit, match="no clone of acme/alder"):
        build.main([str(tmp_path), *arguments[1:3], "--output", str(tmp_path / "weights")])


def test_the_shipped_weights_are_small():
    assert SHIPPED_WEIGHTS.stat().st_size <= build.MOST_BYTES
