"""The real `relnote serve` and `relnote worker`, as processes, against the GitHub stand-in.

Most tests share one server, each with an owner, and so an installation, of its own:

    def test_label(app):
        pull = app.create_repo(config="preset: kubernetes").open_pull("A body")
        app.settle()
        assert pull.labels == [...] and len(app.github.log.writes) <= 3

A test that kills processes or needs its own settings takes `deploy`: `deploy(RELNOTE_ATTEMPTS=2)` is a new
`Deployment` with one server running.
"""

import itertools
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.standin import GitHub

ROOT = Path(__file__).parent.parent
RELNOTE = (sys.executable, "-m", "bot")
PATIENCE_SECONDS = 60
UNPACED = {"RELNOTE_WRITES_PER_MINUTE": "0", "RELNOTE_WRITES_PER_HOUR": "0"}
QUICK_TAKEOVER = {"RELNOTE_TAKEOVER_SECONDS": "3"}
_OUTSIDE_SETTINGS = ("GITHUB_", "GH_", "RELNOTE_", "DATABASE_URL", "PORT", "DYNO", "GAE_", "K_SERVICE", "DBOS")


def wait_for(condition, what="a condition", seconds=PATIENCE_SECONDS):
    """The first true value of `condition()`. `what` may be a function, called only on failure."""
    deadline, pause = time.monotonic() + seconds, 0.01
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what() if callable(what) else what}"
        time.sleep(pause)
        pause = min(pause * 1.2, 0.1)
    return value


def isolated_environment(folder):
    """Nothing of the developer's own App or database."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_OUTSIDE_SETTINGS)}
    return {**kept, "PYTHONPATH": str(ROOT), "RELNOTE_CREDENTIALS": str(folder / "credentials.json")}


class Process:
    """One command with its children, and what it logs."""

    def __init__(self, command, environment, log_path):
        self.log_path = log_path
        with log_path.open("wb") as log:
            self.popen = subprocess.Popen(
                command,
                env=environment,
                cwd=log_path.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.port = None
        self._skipped = 0

    def wait_until_ready(self):
        def is_ready():
            assert self.running, f"The process ended:\n{self.output}"
            return self.logged(message="Running jobs.")

        wait_for(is_ready, lambda: f"the process to start:\n{self.output}")
        self.port = next((line["port"] for line in self.logged() if "port" in line), None)
        return self

    @property
    def running(self):
        return self.popen.poll() is None

    @property
    def output(self):
        return self.log_path.read_bytes()[self._skipped :].decode(errors="replace")

    def skip_output(self):
        self._skipped = self.log_path.stat().st_size

    def logged(self, **fields):
        """The log's records that have these values."""
        lines = [json.loads(line) for line in self.output.split("\n")[:-1] if line.startswith('{"time"')]
        return [line for line in lines if fields.items() <= line.items()]

    def request(self, method, path, body=None, headers=None):
        """The status and text of the answer."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()

    def health(self):
        return json.loads(self.request("GET", "/healthz")[1])

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        families = text_string_to_metric_families(self.request("GET", "/metrics")[1])
        samples = (sample for family in families for sample in family.samples if sample.name == name)
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def signal(self, number):
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, number)

    def kill(self):
        self.signal(signal.SIGKILL)
        self.popen.wait()

    def stop(self):
        """SIGTERM, and the exit code."""
        self.signal(signal.SIGTERM)
        return self.popen.wait(PATIENCE_SECONDS)


class Deployment:
    """Processes that share a database and a stand-in. Settings are environment variables; None removes one."""

    def __init__(self, github, folder, **settings):
        self.github, self.folder = github, folder
        self.settings = {**github.environment(), **UNPACED, **settings}
        self.processes = []
        self.server = None
        """Where webhooks go: the server that was started last."""
        self.owner = "acme"
        self._names = itertools.count(1)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            process.kill()

    def environment(self, **settings):
        merged = {**isolated_environment(self.folder), **self.settings, **settings}
        return {name: str(value) for name, value in merged.items() if value is not None}

    def spawn(self, *command, **settings):
        """Start a command without waiting for it."""
        log_path = self.folder / f"process-{len(self.processes)}.log"
        self.processes.append(Process(command, self.environment(**settings), log_path))
        return self.processes[-1]

    def serve(self, **settings):
        return self.route_to(self.spawn(*RELNOTE, "serve", "--port", "0", **settings).wait_until_ready())

    def route_to(self, server):
        self.server = server
        self.github.webhooks.url = f"http://127.0.0.1:{server.port}/webhook"
        return server

    def work(self, *arguments, **settings):
        return self.spawn(*RELNOTE, "worker", *arguments, **settings).wait_until_ready()

    def create_repo(self, name=None, *, config=None, files=None, **options):
        """A repository of `self.owner`, unless `name` is OWNER/NAME. `config` is the text of .github/relnote.yml."""
        name = name or f"widgets{next(self._names)}"
        files = {**(files or {}), **({} if config is None else {".github/relnote.yml": config})}
        return self.github.create_repo(name if "/" in name else f"{self.owner}/{name}", files=files, **options)

    def is_idle(self):
        webhooks = self.github.webhooks
        webhooks.drain()
        delivered = len(webhooks.deliveries)
        try:
            health = self.server.health()
        except (OSError, HTTPException):
            return False
        if not health["queue"] or health["queue"]["waiting"] or health["running"]:
            return False
        # A job's own writes come back as events, which are on their way before the job ends.
        return not webhooks.pending and len(webhooks.deliveries) == delivered

    def settle(self, *, seconds=PATIENCE_SECONDS, failures=False):
        """Wait until every event, echoes included, is dealt with. Unless `failures`, no job may have met a bug."""
        wait_for(self.is_idle, lambda: f"the server to be idle:\n{self.server.output[-4000:]}", seconds)
        bugs = [line["traceback"] for line in self.logged() if "traceback" in line]
        assert failures or not bugs, bugs[0]

    def logged(self, **fields):
        return [line for process in self.processes for line in process.logged(**fields)]

    def run(self, *arguments, login="maintainer", **options):
        """Run `relnote` as a user of the stand-in."""
        environment = {**isolated_environment(self.folder), **self.github.cli_environment(login)}
        command = [*RELNOTE, *arguments]
        return subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True, **options)


@pytest.fixture
def deploy(github, tmp_path):
    """A function from settings to a `Deployment`. With `serve=False`, no process is started."""
    with ExitStack() as stack:

        def start(*, serve=True, **settings):
            deployment = stack.enter_context(Deployment(github, tmp_path, **settings))
            if serve:
                deployment.serve()
            return deployment

        yield start


@pytest.fixture(scope="session")
def shared_deployment(tmp_path_factory):
    with GitHub() as github, Deployment(github, tmp_path_factory.mktemp("app"), RELNOTE_ATTEMPTS=4) as deployment:
        deployment.serve()
        yield deployment


_owners = itertools.count(1)


@pytest.fixture
def app(shared_deployment):
    """The shared `Deployment`, idle, with a new owner and empty logs. Its stand-in is `app.github`."""
    deployment, github = shared_deployment, shared_deployment.github
    deployment.owner = f"owner{next(_owners)}"
    github.log.clear()
    deployment.server.skip_output()
    yield deployment
    github.faults.clear()
    if github.webhooks.held is not None:
        github.webhooks.drop(record=False)
    deployment.settle(failures=True)
    violations, github.violations[:] = list(github.violations), []
    assert not violations, "Invalid requests to GitHub:\n" + "\n".join(violations)
