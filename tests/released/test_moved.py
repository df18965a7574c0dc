"""The table of old import paths, and the hook that serves it."""

import importlib
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from bot import moved
from tests.released.pinning import imported

ROOT = Path(moved.__file__).parent.parent
SOURCES = {
    "__init__.py": "",
    "kept.py": "OWN = 'own'",
    "split.py": "LIMIT = 3\ndef limit(): return LIMIT",
    "new/__init__.py": "",
    "new/part.py": "SIZE = 1\ndef size(): return SIZE",
}
TABLE = {
    "sample.old": "sample.new",
    "sample.old.part": "sample.new.part",
    "sample.older": "sample.old.part",
    "sample.old.part:MOST": "sample.split:LIMIT",
    "sample.kept:MOST": "sample.split:LIMIT",
    "sample.gone:MOST": "sample.split:LIMIT",
}


@pytest.fixture
def sample(tmp_path, monkeypatch):
    """A package whose modules have moved in each way that the table can express."""
    (tmp_path / "sample/new").mkdir(parents=True)
    for name, text in SOURCES.items():
        (tmp_path / "sample" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(moved, "MOVED", TABLE)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    moved.install()
    yield
    for name in [name for name in sys.modules if name.split(".")[0] == "sample"]:
        del sys.modules[name]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("from sample.old.part import SIZE as found", 1),
        ("from sample.old import part; found = part.SIZE", 1),
        ("from sample import old; found = old.part.SIZE", 1),
        ("import sample.old.part; found = sample.old.part.SIZE", 1),
        ("import sample.old.part as part; found = part.SIZE", 1),
        ("from sample.older import SIZE as found", 1),
        ("from sample.old.part import MOST as found", 3),
        ("from sample.kept import MOST as found", 3),
        ("from sample.kept import OWN as found", "own"),
        ("from sample.gone import MOST as found", 3),
        ("from sample.older import *; found = SIZE, MOST", (1, 3)),
        ("from sample.kept import *; found = OWN, MOST", ("own", 3)),
        ("import sample.new.part, sample.old.part; found = sample.new.part.__name__", "sample.new.part"),
    ],
)
def test_each_form_of_import_works(sample, statement, expected):
    names = {}
    exec(statement, names)
    assert names["found"] == expected


@pytest.mark.parametrize("module", ["sample.old", "sample.old.part", "sample.kept", "sample.gone"])
def test_an_unknown_name_is_an_import_error(sample, module):
    with pytest.raises(ImportError, match="nothing"):
        exec(f"from {module} import nothing", {})


@pytest.mark.parametrize(
    ("old", "reader"),
    [
        ("sample.old.part.SIZE", "sample.new.part:size"),
        ("sample.older.SIZE", "sample.new.part:size"),
        ("sample.old.part.MOST", "sample.split:limit"),
        ("sample.kept.MOST", "sample.split:limit"),
    ],
)
def test_a_patch_through_an_old_path_reaches_the_code_and_is_undone(sample, old, reader):
    read = imported(*reader.split(":"))
    before = read()
    with patch(old, 99):
        assert read() == 99
    assert read() == before
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(old, 99)
        assert read() == 99
    assert read() == before


@pytest.mark.parametrize("old", moved.MOVED)
def test_each_row_leads_somewhere(old):
    module, _, name = old.partition(":")
    if name:
        imported(module, name)
    else:
        importlib.import_module(moved.MOVED[old])
        path = ROOT.joinpath(*module.split("."))
        assert not path.with_suffix(".py").exists() and not (path / "__init__.py").exists(), "The row hides a module."


def test_the_table_imports_nothing_until_it_is_used():
    code = "import sys, bot; print(*sorted(name for name in sys.modules if name.split('.')[0] == 'bot'))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split() == ["bot", "bot.moved"]
