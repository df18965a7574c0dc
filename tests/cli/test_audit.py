import html
import json
import re
import subprocess

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from tests.browser import chromium_command, needs_chromium

RANGE = ("--repo", "acme/widgets", "--from", "v1.0.0")
HOSTILE = '</pre><img src=x onerror="document.title=1"><script>document.title=1</script>'


def block(text):
    return f"```release-note\n{text}\n```"


@pytest.fixture
def repo(github):
    repo = github.create_repo(files={".github/relnote.yml": "preset: kubernetes"})
    repo.tag("v1.0.0")
    repo.open_pull(block("add a cache")).merge()
    repo.open_pull(block("NONE")).merge("squash")
    repo.open_pull("Nothing", title="Sneaky\x1b[2J\n::error::title").merge("rebase")
    repo.open_pull(block("Added a knob."), title="Add a knob").merge()
    repo.open_pull("Reverts acme/widgets#4", title='Revert "Add a knob"').merge()
    repo.open_pull("Backport of #1").merge()
    repo.open_pull("Bumps a thing", author="dependabot[bot]").merge()
    repo.open_pull(block(f"Showed `{HOSTILE}`."), title=HOSTILE, labels=["<b>label"]).merge()
    return repo


@pytest.fixture
def run(github):
    return lambda *arguments: CliRunner().invoke(main, ["audit", *arguments], env=github.cli_environment())


def test_json_accounts_for_every_pull_request(github, repo, run):
    result = run(*RANGE, "--format", "json")
    pulls = json.loads(result.stdout)["pulls"]
    outcomes = "published none missing reverted reverted duplicate exempt published"
    assert [pull["outcome"] for pull in pulls] == outcomes.split()
    assert (pulls[0]["note"], pulls[0]["fixed"], pulls[0]["published"]) == (
        "add a cache",
        "Added a cache.",
        "add a cache",
    )
    assert [finding["rule"] for finding in pulls[2]["findings"]] == ["missing-note"]
    assert (result.exit_code, github.log.writes) == (1, [])


def test_a_map_that_supplies_the_missing_note_clears_the_audit(repo, run, tmp_path):
    (tmp_path / "map.yaml").write_text("pr: 3\nreleasenote: {text: Supplied.}")
    assert run(*RANGE, "--maps", str(tmp_path)).exit_code == 0


def test_a_mapped_note_has_the_findings_of_its_new_text(repo, run, tmp_path):
    texts = {1: "Added the the cache.", 3: "Supplied.", 8: "NONE", 77: "Stray."}
    (tmp_path / "map.yaml").write_text(json.dumps([{"pr": pr, "releasenote": {"text": texts[pr]}} for pr in texts]))
    result = run(*RANGE, "--maps", str(tmp_path), "--format", "json")
    audit = json.loads(result.stdout)
    found = {pull["number"]: [it["rule"] for it in pull["findings"]] for pull in audit["pulls"]}
    assert (found[1], found[3], found[8]) == (["doubled-word"], [], [])
    assert (result.exit_code, audit["outcomes"]["missing"]) == (0, 0)
    assert "#77: Not in this release" in result.stderr


def test_a_rule_that_did_not_run_says_why(repo, run):
    def reasons(*more):
        return {
            it["rule"]: it.get("not_run") for it in json.loads(run(*RANGE, "--format", "json", *more).stdout)["rules"]
        }

    without = reasons()
    assert (without["name-differs"], without["misspelling"]) == ("needs --diffs", None)
    assert "--history" in without["duplicate"] and reasons("--diffs")["name-differs"] is None
    for output in ("table", "html"):
        assert "Did not run (needs --diffs): name-differs" in run(*RANGE, "--format", output).stdout


def test_the_table_has_one_harmless_line_for_each(repo, run):
    table = run(*RANGE).stdout
    rows = [line for line in table.splitlines() if line.startswith("#")]
    assert len(rows) == 8 and "Reverted by #5." in rows[3] and "[missing-note]" in rows[2]
    assert "\x1b" not in table and "\n::" not in table
    assert "8 pull requests: 2 published, 1 none, 1 missing, 2 reverted, 1 duplicate, 1 exempt." in table


def test_a_proposed_config_is_replayed(repo, run, tmp_path):
    for note in ("Fixed a leak", "Fixed a hang", "Fixed a race."):
        repo.open_pull(block(note)).merge()
    (tmp_path / "strict.yml").write_text("rules: {final-period: error}")
    arguments = ("--repo", "acme/widgets", "--last", "3", "--format", "json")
    audit = json.loads(run(*arguments, "--config", str(tmp_path / "strict.yml")).stdout)
    counts = {count.pop("rule"): count for count in audit["rules"]}
    assert counts["final-period"] == {"severity": "error", "pulls": 2, "findings": 2, "fixable": 2}
    assert counts["missing-note"]["pulls"] == 0
    assert (audit["failed_checks"], json.loads(run(*arguments).stdout)["failed_checks"]) == (2, 0)


def test_it_takes_a_range_or_a_count_but_not_both(repo, run):
    result = run(*RANGE, "--last", "3")
    assert result.exit_code == 2 and "either" in result.stderr


def test_diffs_cost_a_request_each_and_only_when_asked(github, repo, run):
    run(*RANGE)
    assert not github.log.matching("GET */files")
    run(*RANGE, "--diffs")
    assert len(github.log.matching("GET */files")) == len(repo.pulls)


def test_what_was_silenced_counts_when_asked(app):
    repo = app.create_repo(roles={"lead": "write"})
    repo.tag("v1.0.0")
    repo.open_pull(block("NONE")).merge()
    pull = repo.open_pull("Nothing")
    pull.comment("/release-note ignore missing-note", by="lead")
    app.settle()
    pull.merge()
    app.settle()

    def audit(*more):
        arguments = ["audit", "--repo", repo.full_name, "--from", "v1.0.0", *more]
        return CliRunner().invoke(main, arguments, env=app.github.cli_environment())

    assert audit().exit_code == 1
    app.github.log.clear()
    result = audit("--ignores")
    assert result.exit_code == 0 and "excused it" in result.stdout
    assert len(app.github.log.matching("GET */check-runs")) == 1


DRIVER = """<pre id="seen"></pre>
<script>
function drive(page) {
  const form = page.forms.filters;
  function shown(name, property, value) {
    form.reset();
    form.elements[name][property] = value;
    form.dispatchEvent(new Event("input"));
    return [...page.querySelectorAll("article")].filter((row) => row.offsetHeight).map((row) => row.id).join(" ");
  }
  const [left, right] = [...page.querySelectorAll("#pr-1 pre")].map((side) => side.getBoundingClientRect());
  document.getElementById("seen").textContent = JSON.stringify({
    beside: left.top === right.top && left.right <= right.left,
    added: [...page.querySelectorAll("#pr-1 ins")].map((mark) => mark.textContent),
    note: page.querySelector("#pr-8 pre").textContent,
    injected: page.querySelectorAll("main img, main script, main b").length,
    fetched: page.defaultView.performance.getEntriesByType("resource").length,
    outcome: shown("outcome", "value", "reverted"),
    rule: shown("rule", "value", "missing-note"),
    words: shown("words", "value", "KNOB revert #4,"),
    fixed: shown("fixed", "checked", true),
    count: form.elements.shown.value,
  });
}
</script>
<iframe src="audit.html" width="1000" onload="drive(this.contentDocument)"></iframe>"""


@needs_chromium
def test_the_page_in_a_browser(repo, run, tmp_path):
    (tmp_path / "audit.html").write_bytes(run(*RANGE, "--format", "html").stdout_bytes)
    (tmp_path / "driver.html").write_text(DRIVER)
    browser = chromium_command(tmp_path / "profile")
    command = [*browser, "--allow-file-access-from-files", "--dump-dom", (tmp_path / "driver.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert json.loads(html.unescape(re.search('<pre id="seen">(.*?)</pre>', dom)[1])) == {
        "beside": True,
        "added": ["Added", "."],
        "note": f"Showed `{HOSTILE}`.",
        "injected": 0,
        "fetched": 0,
        "outcome": "pr-4 pr-5",
        "rule": "pr-3 pr-5",
        "words": "pr-5",
        "fixed": "pr-1",
        "count": "1 of 8 shown",
    }
