"""Shuffled, repeated and dropped events, a failing GitHub and database, and kills must end in the dry run's state.

RELNOTE_TEST_FULL_SOAK=1 runs 2,000 events over 200 pull requests. RELNOTE_TEST_SOAK_SEED picks other events.
"""

import json
import math
import os
import random
import time
from collections import Counter

from bot.model.pull import PullRef, Repo
from bot.review import marks
from bot.service.single_run import dry_run
from tests.harness import wait_for
from tests.operations.bodies import GOOD, KUBERNETES, MISSING, NONE, UNTIDY, block
from tests.operations.queries import writes_refused
from tests.standin.faults import RANDOM_KINDS

FULL = bool(os.environ.get("RELNOTE_TEST_FULL_SOAK"))
PULLS, EVENTS, KILLS = (200, 2_000, 12) if FULL else (20, 150, 2)
OUTAGES, OUTAGE_SECONDS = (8, 3) if FULL else (2, 1)
SEED = int(os.environ.get("RELNOTE_TEST_SOAK_SEED", 1))
ROUND = 25
PATIENCE_SECONDS = 300
# DBOS logs one for each write that is refused, and for a turn that was replaced because it was slow to begin or end.
EXPECTED_TRACEBACKS = ("sqlalchemy.exc.", "DBOSAwaitedWorkflowCancelledError")
CONFIGS = (None, KUBERNETES, KUBERNETES + "\nfeedback: review")
BODIES = (GOOD, UNTIDY, NONE, MISSING, block("ACTION REQUIRED: Removed the `--legacy` flag."), block("TODO"), "")
COMMANDS = ("/release-note fix", "/release-note-none", "/release-note help", f"/release-note-edit\n{UNTIDY}")


class Crowd:
    """The people. What they do depends on the seed, and a little on what the bot has done by then."""

    def __init__(self, app):
        self.chance = random.Random(SEED)
        self.repos = [app.create_repo(f"owner{n % 4}/repo{n}", config=CONFIGS[n % 3]) for n in range(6)]
        self.pulls, self.commands = [], []

    def act(self):
        chance = self.chance
        if not self.pulls or (len(self.pulls) < PULLS and chance.random() < 0.25):
            repo = chance.choice(self.repos)
            self.pulls.append(repo.open_pull(chance.choice(BODIES), title="Add a flag", fork=chance.random() < 0.5))
            return
        pull = chance.choice(self.pulls)
        actions = {
            lambda: pull.edit(f"Take {chance.randrange(99)}.\n\n{chance.choice(BODIES)}"): 8,
            pull.push: 4,
            lambda: self._command(pull): 4,
            lambda: pull.label(chance.choice(["kind/bug", "lgtm", "release-note-none"])): 2,
            lambda: pull.unlabel(*pull.labels[:1]): 2,
            lambda: pull.mark_ready() if pull.draft else pull.convert_to_draft(): 1,
            lambda: (pull.close(), pull.reopen()): 1,
            pull.rerun_suite: 1,
        }
        chance.choices(list(actions), list(actions.values()))[0]()

    def _command(self, pull):
        by = self.chance.choice([pull.author, "maintainer", "stranger"])
        self.commands.append((pull, pull.comment(self.chance.choice(COMMANDS), by=by)))

    def play_round(self, github):
        """Returns the number of events."""
        with github.lock:
            github.webhooks.hold()
            while len(github.webhooks.held) < ROUND:
                self.act()
            count = len(github.webhooks.held)
            if self.chance.random() < 0.1:
                github.webhooks.drop()
            else:
                github.webhooks.release(shuffle=self.chance.random(), repeat=self.chance.choice([1, 2]))
        return count


def spoil(github):
    github.hourly_limit = 10**6
    github.faults.randomly(SEED, 0.02, kinds=[kind for kind in RANDOM_KINDS if kind != "stale"])
    lag = random.Random(SEED)
    github.faults.add("GET */pulls/*[0-9]", lambda request, serve: serve(stale=lag.random() < 0.05), times=math.inf)


def kill_one_in_mid_job(app, workers, chance):
    victim = chance.choice([app.server, *workers])
    victim.kill()
    if victim is app.server:
        app.serve()
    else:
        workers[workers.index(victim)] = app.work()


def is_keeping_up(app):
    queue = app.server.health()["queue"]  # None when a busy machine makes the database slow to answer.
    return queue is not None and queue["waiting"] < 2 * ROUND


def most_reviews_at_once(github):
    standing, most = Counter(), 0
    for event in github.webhooks.events:
        if event.name == "issue_comment" and (payload := event.payload)["comment"]["body"].startswith(marks.REVIEW):
            pull = payload["repository"]["id"], payload["issue"]["number"]
            standing[pull] += {"created": 1, "deleted": -1}.get(event.action, 0)
            most = max(most, standing[pull])
    return most


def test_soak(deploy, github, database_url, monkeypatch):
    app = deploy(DATABASE_URL=database_url, RELNOTE_TAKEOVER_SECONDS=10, RELNOTE_SWEEP_SECONDS=15 if FULL else 5)
    workers = [] if database_url.startswith("sqlite") else [app.work(), app.work()]
    crowd = Crowd(app)
    spoil(github)
    events = kills = outages = 0
    while events < EVENTS or len(crowd.pulls) < PULLS:
        writes = len(github.log.writes)
        events += crowd.play_round(github)
        if events > EVENTS * (kills + 1) / (KILLS + 1) and kills < KILLS:
            wait_for(lambda before=writes: len(github.log.writes) > before or app.is_idle())
            kill_one_in_mid_job(app, workers, crowd.chance)
            kills += 1
        elif events > EVENTS * (outages + 0.5) / OUTAGES and outages < OUTAGES:
            wait_for(lambda before=writes: len(github.log.writes) > before or app.is_idle())
            with writes_refused(app):
                time.sleep(OUTAGE_SECONDS)
            outages += 1
        github.webhooks.drain()
        # Keep pace with the server, or everything would merge into one run for each pull request.
        wait_for(lambda: is_keeping_up(app), "the queue to shorten", PATIENCE_SECONDS)
    ended = time.time()
    wait_for(lambda: app.server.metric("relnote_last_sweep_timestamp_seconds") > ended, "a sweep", PATIENCE_SECONDS)
    app.settle(seconds=PATIENCE_SECONDS, failures=True)
    github.faults.clear()
    tracebacks = [line["traceback"] for line in app.logged() if "traceback" in line]
    bugs = [it for it in tracebacks if not any(cause in it for cause in EXPECTED_TRACEBACKS)]
    assert not bugs, bugs[0]
    assert (outages, app.server.health()["problems"]) == (OUTAGES, [])

    for name, value in github.cli_environment().items():
        monkeypatch.setenv(name, value)
    for pull in crowd.pulls:
        plan = dry_run(PullRef(Repo(pull.repo.owner, pull.repo.name), pull.number), None, None).actions
        assert (pull.url, plan) == (pull.url, [])
        assert (len(pull.checks), len(pull.reviews) <= 1) == (1, True)
    assert json.loads(app.run("check", crowd.pulls[0].url, "--format", "json").stdout)["plan"] == []
    assert most_reviews_at_once(github) == 1
    # From the events, as a reply is deleted once it may no longer be true.
    made = [event for event in github.webhooks.events if (event.name, event.action) == ("issue_comment", "created")]
    posted = [event.payload["comment"]["body"] for event in made]
    for pull, command in crowd.commands:
        mark = marks.reply(f"comment:{command.id}")
        replies = [body for body in posted if body.startswith(mark)]
        assert len(replies) == 1 or (command.reactions and not replies), (pull.url, command)
    outcomes = Counter(line["outcome"] for line in app.logged() if "outcome" in line)
    assert outcomes.keys() <= {"done", "retried", "limited"}
    assert github.faults.injected
    assert not [each.event for each in github.webhooks.deliveries if 400 <= each.status_code < 500]
    taken_over = sum(line.get("turns", 0) for line in app.logged())
    print(f"{events} events, {len(github.faults.injected)} faults, {outages} database faults, {kills} kills")
    print(f"{taken_over} takeovers: {outcomes}")
