"""The App inside the test's process: the real routes, job table, runner and use cases, without gunicorn and DBOS."""

import asyncio
import concurrent.futures
import logging
import os
import threading
from contextlib import AsyncExitStack
from unittest import mock

from bot.github.auth import open_app
from bot.jobs.dispatcher import dispatch
from bot.jobs.logs import JsonFormatter
from bot.jobs.queue import Queue, Turn
from bot.jobs.runner import Runner
from bot.jobs.worker import read_settings
from bot.store.database import open_database
from bot.web.app import create_app
from tests.harness import Installed, Server

WORKER = "embedded"


class DirectQueue(Queue):
    """Starts each turn with `start_turn`, which returns its future."""

    def __init__(self, database, start_turn):
        super().__init__(database)
        self._start_turn = start_turn
        self.running = {}

    def turns(self):
        return [Turn(lane, lane, WORKER) for lane in self.running.copy()]

    def start_turns(self, lanes, now):
        for lane in lanes:
            self.running[lane] = self._start_turn(lane, now)
            self.running[lane].add_done_callback(lambda _, lane=lane: self._end_turn(lane))

    def _end_turn(self, lane):
        del self.running[lane]
        self.changed.set()

    def dispose(self):
        for engine in (self.database, self._pool, self._webhook_pool):
            engine.dispose()


class DirectWorker:
    """What the routes need of a `Worker`. Jobs run on a thread of their own, one at a time in each lane."""

    def __init__(self, settings):
        self._queue = DirectQueue(open_database(settings.database_url), self._start_turn)
        self.turns = self._queue.running
        """The future of each lane that runs."""
        self.accept, self.backlog, self.webhook_priority = (
            self._queue.accept,
            self._queue.backlog,
            self._queue.webhook_priority,
        )
        self._resources = AsyncExitStack()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        credentials = settings.credentials
        opening = open_app(credentials)
        app = self._on_loop(self._resources.enter_async_context(opening)).result()
        self._runner = Runner(self._queue, app, settings.tuning, settings.model)
        self._dispatcher = threading.Thread(target=self._dispatch, args=[settings.tuning.concurrency], daemon=True)
        self._dispatcher.start()

    @property
    def running(self):
        return self._runner.running_turns

    def problems(self):
        return []

    def stop(self):
        self._runner.stopping = True
        self._queue.changed.set()
        self._dispatcher.join()
        for turn in self.turns.copy().values():
            turn.cancel()
        self._on_loop(self._resources.aclose()).result()
        self._on_loop(self._loop.shutdown_default_executor()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._queue.dispose()

    def _dispatch(self, concurrency):
        while not self._runner.stopping:
            dispatch(self._queue, WORKER, concurrency)
            self._queue.changed.wait(1)
            self._queue.changed.clear()

    def _start_turn(self, lane, due_at):
        return self._on_loop(self._runner.take_turn(lane, due_at))

    def _on_loop(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)


class EmbeddedServer(Server, logging.Handler):
    """The routes and the log of one worker."""

    def __init__(self, settings):
        super().__init__()
        self.setFormatter(JsonFormatter(settings.secrets))
        self._lines = []
        self.worker = DirectWorker(settings)
        self._routes = create_app(self.worker, settings.credentials, webhooks=True)

    def emit(self, record):
        self._lines.append(self.format(record))

    @property
    def output(self):
        return "".join(f"{line}\n" for line in self._lines.copy())

    def skip_output(self):
        self._lines.clear()

    def request(self, method, path, body=None, headers=None):
        # The test client would correct a length that is wrong on purpose.
        stated = {"CONTENT_LENGTH": headers["Content-Length"]} if "Content-Length" in (headers or {}) else {}
        client = self._routes.test_client(use_cookies=False)
        response = client.open(path, method=method, data=body, headers=headers, environ_overrides=stated)
        return response.status_code, response.text


class EmbeddedApp(Installed):
    def __init__(self, github, folder, **settings):
        super().__init__(github, folder, **{"DATABASE_URL": f"sqlite:///{folder / 'relnote.db'}", **settings})
        with mock.patch.dict(os.environ, self.environment(), clear=True):
            self.server = EmbeddedServer(read_settings(need_secret=True))
        self.processes = [self.server]
        github.webhooks.receiver = lambda headers, body: self.server.request("POST", "/webhook", body, headers)[0]
        logging.getLogger("bot").setLevel(logging.INFO)
        logging.getLogger("bot").addHandler(self.server)

    def __exit__(self, *exception):
        self.github.webhooks.receiver = None
        self.github.webhooks.drain()
        self.server.worker.stop()
        logging.getLogger("bot").removeHandler(self.server)

    def has_work(self):
        turns = self.server.worker.turns
        concurrent.futures.wait(turns.copy().values(), timeout=1)
        return bool(self.server.worker.backlog().waiting or turns)
