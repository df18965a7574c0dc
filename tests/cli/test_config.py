import json

import pytest
import yaml
from click.testing import CliRunner

from bot.cli.main import main
from tests.reference import ROOT


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".github").mkdir()

    def run(*arguments, file=None):
        if file is not None:
            (tmp_path / ".github/relnote.yml").write_bytes(file.encode())
        return CliRunner().invoke(main, ["config", *arguments])

    return run


def test_check_accepts_a_file_saved_on_windows(config):
    result = config("check", file="\ufeffpreset: moby\r\n")
    assert (result.exit_code, result.stdout) == (0, ".github/relnote.yml is valid.\n")


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (None, "No such file"),
        ("preset: moby\nstyle:\n  tens: past", 'relnote.yml:3: unknown key "style.tens". Did you mean "tense"?'),
        ("style:\n  substitutions: {a: b, b: a}", 'relnote.yml:2: "style.substitutions": the replacement for "a"'),
        ("style:\n  substitutions: {a: '`b'}", "would leave a code span or a fence open"),
    ],
)
def test_check_names_the_mistake(config, file, message):
    result = config("check", file=file)
    assert result.exit_code == 2
    assert message in result.stderr


def test_show_lays_the_file_over_the_preset(config):
    file = "preset: tidb\nstyle: {terms: {RocksDB: plain}}\nrules: {too-long: {max_words: 9}}"
    shown = yaml.safe_load(config("show", file=file).stdout)
    assert shown["style"]["tense"] == "imperative"
    assert {"TiKV", "RocksDB"} <= shown["style"]["terms"].keys()
    assert shown["rules"]["too-long"] == {"severity": "suggestion", "max_words": 9}


def test_schema_prints_the_shipped_file(config):
    assert json.loads(config("schema").stdout) == json.loads((ROOT / "config/schema.json").read_text())


def test_show_gives_each_learnt_value_with_its_evidence(config, tmp_path):
    entries = "".join(f"- fix a crash on port {number}\n" for number in range(20))
    (tmp_path / "CHANGELOG.md").write_text(f"## 1.0\n\n{entries}")
    shown = config("show", file="style: {capital: upper}").stdout
    assert "  tense: imperative  # 20 of your last 20 notes that open with a verb are imperative\n" in shown
    assert "  capital: upper  # set by the config or its preset\n" in shown
    assert yaml.safe_load(shown)["rules"]["too-long"]["max_words"] == 40
