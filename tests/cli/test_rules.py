from click.testing import CliRunner

from bot.cli.main import main
from bot.rules.catalog import all_rules


def rules(*arguments):
    return CliRunner().invoke(main, ["rules", *arguments])


def test_the_list_has_each_rule_with_its_severity_under_the_preset():
    def severities(preset):
        return dict(line.split()[:2] for line in rules("--preset", preset).stdout.splitlines())

    assert list(severities("default")) == list(all_rules())
    assert severities("default")["lost-by-prow"] == "off"
    assert severities("kubernetes")["lost-by-prow"] == "warning"


def test_one_rule_is_explained_with_its_options_and_examples():
    shown = rules("too-long").stdout
    assert shown.startswith("too-long (suggestion)")
    assert "`max_words` (default 200)" in shown
    assert all_rules()["too-long"].bad in shown


def test_an_unknown_rule_gets_a_suggestion():
    result = rules("past-tens")
    assert (result.exit_code, result.stderr) == (2, 'relnote: unknown rule "past-tens". Did you mean "past-tense"?\n')
