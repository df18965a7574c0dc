"""The App against the GitHub stand-in.

Most tests take `app`, which runs in the test's process. They share it, each with an owner, and so an installation, of
its own:

    def test_label(app):
        pull = app.create_repo(config="preset: kubernetes").open_pull("A body")
        app.settle()
        assert pull.labels == [...] and len(app.github.log.writes) <= 3

`embed(RELNOTE_ATTEMPTS=2)` is a new App of that kind, with its own settings, on the `github` fixture.

`served` and `deploy` are the same two with the real `relnote serve` as a process. That takes seconds to start, so a
test that takes either is marked `slow`. A test marked `also_served` runs twice, with each kind as its `app`.
"""

import itertools
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.standin import GitHub
from tests.terminal import own_environment, relnote

ROOT = Path(__file__).parent.parent
RELNOTE = (sys.executable, "-m", "bot")
PATIENCE_SECONDS = 60
UNPACED = {"RELNOTE_WRITES_PER_MINUTE": "0", "RELNOTE_WRITES_PER_HOUR": "0"}
QUICK_TAKEOVER = {"RELNOTE_TAKEOVER_SECONDS": "3"}


def wait_for(condition, what="a condition", seconds=PATIENCE_SECONDS):
    """The first true value of `condition()`. `what` may be a function, called only on failure."""
    deadline, pause = time.monotonic() + seconds, 0.002
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what() if callable(what) else what}"
        time.sleep(pause)
        pause = min(pause * 1.4, 0.1)
    return value


def isolated_environment(folder, **settings):
    """For a process that runs this checkout. Without cached bytecode, each one would compile it again."""
    return own_environment(folder, **{"PYTHONPATH": ROOT, "PYTHONDONTWRITEBYTECODE": None, **settings})


class Server:
    """What can be asked of anything that has a log in `output` and answers `request`."""

    def logged(self, **fields):
        """The log's records that have these values."""
        lines = [json.loads(line) for line in self.output.split("\n")[:-1] if line.startswith('{"time"')]
        return [line for line in lines if fields.items() <= line.items()]

    def health(self):
        return json.loads(self.request("GET", "/healthz")[1])

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        families = text_string_to_metric_families(self.request("GET", "/metrics")[1])
        samples = (sample for family in families for sample in family.samples if sample.name == name)
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


class Process(Server):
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

    def request(self, method, path, body=None, headers=None):
        """The status and text of the answer."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()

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


class Installed:
    """The App on a stand-in, however it is run. Settings are environment variables; None removes one."""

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

    def environment(self, **settings):
        return isolated_environment(self.folder, **{**self.settings, **settings})

    def create_repo(self, name=None, *, config=None, files=None, **options):
        """A repository of `self.owner`, unless `name` is OWNER/NAME. `config` is the text of .github/relnote.yml."""
        name = name or f"widgets{next(self._names)}"
        files = {**(files or {}), **({} if config is None else {".github/relnote.yml": config})}
        return self.github.create_repo(name if "/" in name else f"{self.owner}/{name}", files=files, **options)

    def is_idle(self):
        webhooks = self.github.webhooks
        webhooks.drain()
        delivered = len(webhooks.deliveries)
        if self.has_work():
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
        """Run `relnote` in this process, as a user of the stand-in."""
        return relnote(*arguments, folder=self.folder, **self.github.cli_environment(login), **options)


class Deployment(Installed):
    """Processes that share a database and a stand-in."""

    def __exit__(self, *exception):
        for process in self.processes:
            process.kill()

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

    def has_work(self):
        try:
            health = self.server.health()
        except (OSError, HTTPException):
            return True
        return not health["queue"] or health["queue"]["waiting"] or health["running"]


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


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("bot.jobs.runner.backoff", lambda attempts: 0.02 * attempts)


@pytest.fixture
def embed(github, tmp_path, quick_retries):
    """A function from settings to an App in this process."""
    from tests.embedded import EmbeddedApp  # Late, as the server's libraries take seconds to import.

    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(EmbeddedApp(github, tmp_path, **settings))


@pytest.fixture(scope="session")
def shared_deployment(tmp_path_factory):
    with GitHub() as github, Deployment(github, tmp_path_factory.mktemp("app"), RELNOTE_ATTEMPTS=4) as deployment:
        deployment.serve()
        yield deployment


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    from tests.embedded import EmbeddedApp

    with GitHub() as github, EmbeddedApp(github, tmp_path_factory.mktemp("app"), RELNOTE_ATTEMPTS=4) as embedded:
        yield embedded


_owners = itertools.count(1)


@contextmanager
def borrowed(shared):
    """A shared App, idle, with a new owner and empty logs."""
    github = shared.github
    shared.owner = f"owner{next(_owners)}"
    github.log.clear()
    shared.server.skip_output()
    yield shared
    github.faults.clear()
    if github.webhooks.held is not None:
        github.webhooks.drop(record=False)
    shared.settle(failures=True)
    violations, github.violations[:] = list(github.violations), []
    assert not violations, "Invalid requests to GitHub:\n" + "\n".join(violations)


@pytest.fixture
def embedded(shared_app, quick_retries):
    with borrowed(shared_app) as app:
        yield app


@pytest.fixture
def served(shared_deployment):
    with borrowed(shared_deployment) as app:
        yield app


@pytest.fixture
def app(request):
    """The shared App. Its stand-in is `app.github`."""
    return request.getfixturevalue(getattr(request, "param", "embedded"))


def pytest_configure():
    # A run that is terminated must tear its fixtures down, or their servers would outlive it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def pytest_generate_tests(metafunc):
    if "app" in metafunc.fixturenames and metafunc.definition.get_closest_marker("also_served"):
        metafunc.parametrize("app", ["embedded", pytest.param("served", marks=pytest.mark.slow)], indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"deploy", "served"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
