import pytest

from bot.model.errors import UserError
from bot.rules.catalog import load_config
from bot.settings.parse import ConfigError


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("preset: kubernets", 1, 'unknown preset "kubernets". Did you mean "kubernetes"?'),
        ("# A comment\n\nfeedbak: check", 3, 'unknown key "feedbak". Did you mean "feedback"?'),
        ("Feedback: check", 1, 'Did you mean "feedback"?'),
        ("exempt:\n  author: [a]", 2, 'unknown key "exempt.author". Did you mean "authors"?'),
        ("rules:\n  final-period: off\n  past-tens: error", 3, 'unknown rule "past-tens". Did you mean "past-tense"?'),
        ("rules:\n  final-period: warn", 2, 'Did you mean "warning"?'),
        ("rules:\n  final-period:\n    severty: error", 3, 'Did you mean "severity"?'),
        ("feedback: coment", 1, 'must be one of comment, review, check, not "coment"'),
        ("exempt:\n  labels: chore", 2, '"exempt.labels" must be a list'),
        ("labels: yes", 1, '"labels" must be keys with values'),
        ("labels:\n  note: " + "x" * 51, 2, "at most 50 characters"),
        ("feedback: check\nfeedback: review", 2, "given twice"),
        ("labels:\n\tnote: a", 2, "not valid YAML"),
        ("exempt:\n  authors: [sync[bot]]", 2, "Put quotes around"),
        ("a: \x07", 1, "control character"),
        ("- preset", 1, "expected keys with values"),
        ("a: &a [x]\nb: [*a, *a]", 2, "aliases"),
        ("a: " + "[" * 5_000, 1, "nested deeper"),
        ("#" * 65_537, 1, "limit of 65,536 bytes"),
        ("preset: ../presets/default", 1, "unknown preset"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_the_line_and_the_cure(text, line, message):
    with pytest.raises(ConfigError) as caught:
        load_config(text)
    assert str(caught.value).startswith(f".github/relnote.yml:{line}: ")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffpreset: kubernetes\r\n",
        "---\n# Ours\n\npreset: Kubernetes\n",
        "preset: kubernetes\nrules:\nlabels:\nexempt:\n  authors:\n",
    ],
)
def test_a_file_as_people_save_it(text):
    assert load_config(text) == load_config("preset: kubernetes")


def test_keys_change_the_preset_one_by_one():
    labels = load_config("preset: kubernetes\nlabels: {note: has-note, missing: null}").labels
    assert (labels.note, labels.none, labels.missing) == ("has-note", "release-note-none", None)


def test_the_preset_option_overrides_the_file():
    assert load_config("preset: default\nfeedback: check", preset="kubernetes").labels.note == "release-note"
    with pytest.raises(UserError, match=r"^unknown preset"):
        load_config(preset="nope")
