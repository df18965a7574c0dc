"""`relnote rescan` gives the pull requests from before an installation their checks."""

import re
import shlex
import time

import pytest

from tests.harness import RELNOTE, ROOT, wait_for
from tests.operations.bodies import GOOD, KUBERNETES, MISSING, NEEDED, UNTIDY
from tests.operations.queries import query
from tests.terminal import relnote


def rescan(app, *names):
    query(app, "INSERT OR REPLACE INTO workers VALUES ('embedded', :now)", now=time.time())
    return relnote("rescan", *names, folder=app.folder, **app.github.environment())


def installed_late(app, *bodies, config=KUBERNETES):
    repo = app.create_repo(config=config, installed=False)
    pulls = [repo.open_pull(body) for body in bodies]
    app.github.install(repo)
    return repo, pulls


@pytest.mark.parametrize("feedback", ["comment", "review"])
def test_checks_and_labels_come_with_no_comment_until_a_person_acts(embed, feedback):
    app = embed()
    repo, pulls = installed_late(app, MISSING, MISSING, UNTIDY, GOOD, config=f"{KUBERNETES}\nfeedback: {feedback}")
    assert rescan(app, repo.full_name).stdout == f"Queued the open pull requests of {repo.full_name}.\n"
    app.settle()
    pulls[0].label("lgtm")
    app.settle()
    assert [pull.check.conclusion for pull in pulls] == ["failure", "failure", "success", "success"]
    assert (NEEDED in pulls[0].labels, pulls[3].labels) == (True, ["release-note"])
    assert not any(pull.comments or pull.reviews for pull in pulls)
    assert '"plan": []' in app.run("check", pulls[0].url, "--format", "json").stdout

    pulls[0].push()
    pulls[1].comment("/release-note draft")
    app.settle()
    assert [bool(pull.bot_comments or pull.reviews) for pull in pulls] == [True, True, False, False]
    app.github.log.clear()
    rescan(app, repo.full_name)
    app.settle()
    assert app.github.log.writes == []


def test_it_stays_quiet_when_a_broken_config_is_mended_afterwards(embed):
    app = embed()
    repo, [pull] = installed_late(app, UNTIDY, config="nonsense: 1")
    rescan(app, repo.full_name)
    app.settle()
    repo.push({".github/relnote.yml": KUBERNETES})
    app.settle()
    assert (pull.check.conclusion, pull.comments) == ("success", [])


def test_it_takes_half_of_the_budget_and_the_newest_first(embed):
    app = embed(RELNOTE_WRITES_PER_HOUR=6, RELNOTE_CONCURRENCY=1)
    repo, pulls = installed_late(app, *[MISSING] * 5, config=None)
    for age, pull in enumerate(pulls):
        pull.updated_at -= 60 * age
    rescan(app, repo.full_name)
    wait_for(lambda: len(app.logged(outcome="limited")) == 2)
    assert [bool(pull.check) for pull in pulls] == [True, True, True, False, False]


def test_a_mistake_is_one_line_and_queues_nothing(embed, tmp_path):
    app = embed()
    good, absent, archived = app.create_repo(), app.create_repo(installed=False), app.create_repo()
    archived.archive()
    unserved = relnote("rescan", good.full_name, folder=tmp_path, **app.github.environment())
    assert "No server is running" in unserved.stderr
    for name, complaint in [(absent.full_name, "not installed"), (archived.full_name, "archived"), ("x", "OWNER/")]:
        done = rescan(app, good.full_name, name)
        assert (done.returncode, complaint in done.stderr, len(done.stderr.splitlines())) == (2, True, 1), done.stderr
    assert not query(app, "SELECT 1 FROM jobs")


def test_the_install_steps_command_reaches_a_real_server(deploy, database_url):
    app = deploy(DATABASE_URL=database_url)
    repo, [pull] = installed_late(app, MISSING)
    [line] = re.findall("^relnote (rescan .*)", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    asking = app.spawn(*RELNOTE, *shlex.split(line.replace("OWNER/REPO", repo.full_name)))
    assert asking.popen.wait(60) == 0, asking.output
    app.settle()
    assert (pull.check.conclusion, pull.labels, pull.comments) == ("failure", [NEEDED], [])
