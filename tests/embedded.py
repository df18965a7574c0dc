"""The App inside the test's process: the real routes, job table, runner and use cases, without gunicorn and DBOS."""

import asyncio
import concurrent.futures
import logging
import os
import threading
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from unittest import mock

from bot.github.auth import open_app
from bot.jobs.logs import JsonFormatter
from bot.jobs.queue import Queue
from bot.jobs.runner import Runner
from bot.jobs.worker import read_settings
from bot.store.database import open_database
from bot.web.app import create_app
from tests.harness import Installed, Server


class DirectQueue(Queue):
    """Hands each turn to `start_turn` as soon as its transaction is committed."""

    def __init__(self, database, start_turn):
        super().__init__(database)
        self._start_turn = start_turn
        self._uncommitted = defaultdict(list)

    def add_turn(self, connection, lane, due_at):
        self._uncommitted[threading.get_ident()].append((lane, due_at))

    def transact(self, *arguments, **keywords):
        result = super().transact(*arguments, **keywords)
        self.wake()
        return result

    def wake(self):
        for lane, due_at in self._uncommitted.pop(threading.get_ident(), ()):
            self._start_turn(lane, due_at)

    def dispose(self):
        for engine in (self.database, self._pool, self._webhook_pool):
            engine.dispose()


class DirectWorker:
    """What the routes need of a `Worker`. Jobs run on a thread of their own, one at a time in each lane."""

    def __init__(self, settings):
        self.turns = set()
        """The futures of those that wait or run."""
        self._queue = DirectQueue(open_database(settings.database_url), self._start_turn)
        self.accept, self.backlog, self.webhook_priority = (
            self._queue.accept,
            self._queue.backlog,
            self._queue.webhook_priority,
        )
        self._lanes = defaultdict(asyncio.Lock)
        self._slots = asyncio.Semaphore(settings.tuning.concurrency)
        self._resources = AsyncExitStack()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        credentials = settings.credentials
        opening = open_app(credentials.app_id, credentials.private_key, credentials.api_url)
        app = self._on_loop(self._resources.enter_async_context(opening)).result()
        self._runner = Runner(self._queue, app, settings.tuning, settings.model)

    @property
    def running(self):
        return self._runner.running_turns

    def problems(self):
        return []

    def stop(self):
        for turn in self.turns.copy():
            turn.cancel()
        self._on_loop(self._resources.aclose()).result()
        self._on_loop(self._loop.shutdown_default_executor()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._queue.dispose()

    def _start_turn(self, lane, due_at):
        turn = self._on_loop(self._take_turn(lane, due_at))
        self.turns.add(turn)
        turn.add_done_callback(self.turns.discard)

    async def _take_turn(self, lane, due_at):
        await asyncio.sleep(due_at - time.time())
        async with self._lanes[lane], self._slots:
            await self._runner.take_turn(lane, due_at)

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
        concurrent.futures.wait(turns.copy(), timeout=1)
        return bool(turns)
