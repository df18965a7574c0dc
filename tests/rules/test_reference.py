import jsonschema
import pytest
import yaml

from bot.history.index import History
from bot.model.pull import ChangedFile, Pull
from bot.model.verdict import Severity
from bot.review.verdict import review
from bot.rules.catalog import all_rules, load_config
from bot.rules.context import Context
from bot.rules.definition import Scope
from bot.rules.reference import config_schema
from bot.settings.config import RuleSetting
from bot.settings.shipped import preset_names
from tests.cases import added
from tests.reference import ROOT, generated
from tests.terminal import relnote


def body_of(rule, example):
    return example if rule.scope is Scope.BODY else f"````release-note\n{example}\n````"


def review_of(rule, example):
    given = rule.given
    config = load_config(given.config)
    options = config.rules[rule.name].model_extra if rule.name in config.rules else {}
    turned_on = {rule.name: RuleSetting(severity=str(rule.severity or Severity.WARNING), **options)}
    pull = Pull(body_of(rule, example), title=given.title, labels=given.labels, files=given.files)
    if given.is_patch:
        pull = Pull(files=(ChangedFile(given.path, "added", example or None),))
    elif given.path or given.content:
        pull = Pull(number=given.number, files=(added(given.path or example, given.content or example),))
    context = Context(pull, config.model_copy(update={"rules": config.rules | turned_on}), History(given.history))
    return review(context)


def findings_of(rule, example):
    return [finding for finding in review_of(rule, example).findings if finding.rule == rule.name]


@pytest.mark.parametrize("rule", all_rules().values(), ids=all_rules())
def test_each_rule_reports_its_bad_example_and_accepts_its_good_one(rule):
    assert rule.doc
    assert findings_of(rule, rule.bad)
    assert not findings_of(rule, rule.good)


@pytest.mark.parametrize("rule", all_rules().values(), ids=all_rules())
def test_a_bad_example_has_no_fix_or_fixes_to_the_good_one(rule):
    findings = findings_of(rule, rule.bad)
    assert not any("never settles" in finding.message for finding in findings)
    if any(finding.fixable for finding in findings):
        [fix] = review_of(rule, rule.bad).fixes
        assert fix.after.strip() == body_of(rule, rule.good)


def test_the_schema_and_the_pages_match_the_definitions():
    stale = [path.name for path, text in generated().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Run: python -m tests.reference"


@pytest.mark.parametrize("preset", preset_names())
def test_a_shown_config_fits_the_schema_and_reads_back_the_same(preset, tmp_path):
    shown = relnote("config", "show", "--preset", preset, folder=tmp_path).stdout
    values = yaml.safe_load(shown)
    jsonschema.validate(values, config_schema())
    (tmp_path / "shown.yml").write_text(shown, encoding="utf-8")
    assert yaml.safe_load(relnote("config", "show", "shown.yml", folder=tmp_path).stdout) == values


@pytest.mark.parametrize(
    "values",
    [
        {"preset": "nope"},
        {"rules": {"past-tens": "off"}},
        {"rules": {"past-tense": "loud"}},
        {"rules": {"too-long": {"max_words": 0}}},
        {"style": {"terms": {"foo": "bold"}}},
    ],
)
def test_the_schema_refuses(values):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(values, config_schema())


def test_the_manuals_example_is_a_valid_config():
    example = (ROOT / "docs/config.md").read_text(encoding="utf-8").split("```yaml\n")[1].partition("```")[0]
    assert load_config(example).style.substitutions == {"whitelist": "allowlist"}
