from dataclasses import replace

import pytest

from bot.review.verdict import review
from tests.cases import block, context_of
from tests.diffs import changed, go_flag

FLAG = go_flag("+", "max-retries")
CODE = changed("pkg/a.go", '+\tminBatchSize := spec.BackoffLimit\n+\tName: "queue_drops_total",\n+\tvar g WorkerGroup')
BUMP = changed("go.mod", "-\tgithub.com/acme/yaml/v3 v3.0.1\n+\tgithub.com/acme/yaml/v3 v3.1.2")
NEW_DEFAULT = changed("a.py", '-add_argument("--wait", default=1)\n+add_argument("--wait", default=2)')


def found(rule, note, *files, template="", **pull):
    context = replace(context_of(block(note), files=files, **pull), template=template)
    return [finding for finding in review(context).findings if finding.rule == rule]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("--max-retry", "--max-retries"),
        ("--max-retires", "--max-retries"),
        ("--max_retries", "--max-retries"),
        ("--maxretries", "--max-retries"),
        ("BackOffLimit", "BackoffLimit"),
        ("BackofLimit", "BackoffLimit"),
        ("queue_drop_total", "queue_drops_total"),
    ],
)
def test_a_near_name_gets_the_name_of_the_diff(written, meant):
    (finding,) = found("name-differs", f"Added `{written}` to the server.", FLAG, CODE)
    assert finding.suggestion == f"Added `{meant}` to the server."
    assert not finding.fixable


@pytest.mark.parametrize(
    "name",
    [
        "--max-retries=3",
        "--min-retries",
        "--log-format",
        "maxBatchSize",
        "spec.backoffLimit",
        "WorkerGroups",
        "acme_queue_drops_total",
        "MAX_RETRIES",
        "--max-retry` to `--max-retries",
    ],
)
def test_other_names_are_left_alone(name):
    assert not found("name-differs", f"Changed `{name}` in the server.", FLAG, CODE)


def test_a_name_may_be_in_the_unread_part_of_the_diff():
    assert not found("name-differs", "Added `--max-retry` to the server.", FLAG, cut_short=("patches",))


@pytest.mark.parametrize(
    ("note", "suggestion"),
    [
        ("Updated yaml to v3.1.1.", "Updated yaml to v3.1.2."),
        ("Updated the `yaml` library from 3.0.1 to `3.1.0`.", "Updated the `yaml` library from 3.0.1 to `3.1.2`."),
        ("Updated yaml to v3.1.2.", None),
        ("Updated yaml to 3.1.", None),
        ("Updated yaml from v3.0.1 to v3.1.2.", None),
        ("Fixed a crash that yaml v3.0.1 caused.", None),
        ("Updated yaml to mend a regression in v1.8.0.", None),
        ("Updated toml to v1.0.0.", None),
    ],
)
def test_versions(note, suggestion):
    assert [it.suggestion for it in found("version-differs", note, BUMP)] == [suggestion] * bool(suggestion)


def test_none_is_questioned_when_a_flag_comes_or_goes():
    assert "adds the `--max-retries` flag" in found("none-with-change", "NONE", FLAG)[0].message
    assert "removes the `--tries` flag" in found("none-with-change", "NONE", go_flag("-", "tries"))[0].message
    assert not found("none-with-change", "NONE", CODE, BUMP)
    assert not found("none-with-change", "Added the `--max-retries` flag.", FLAG)


def test_a_none_that_the_template_wrote_is_questioned_for_less():
    assert not found("none-with-change", "NONE", NEW_DEFAULT, template=block(""))
    (finding,) = found("none-with-change", "NONE", NEW_DEFAULT, template=block("NONE"))
    assert "as the template left it" in finding.message
