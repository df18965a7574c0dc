"""Running a worker as a process: behind gunicorn, or with no port at all."""

import ctypes
import functools
import gc
import logging
import os
import platform
import signal
import socket
import sys
import tempfile
import threading
from contextlib import nullcontext
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from bot.jobs.logs import configure_logging
from bot.jobs.worker import Worker, WorkerSettings
from bot.model.errors import UserError
from bot.web.app import create_app

log = logging.getLogger(__name__)

_LAST_STEPS_SECONDS = 8
_M_ARENA_MAX = -8
_KEEP_ALIVE_SECONDS = 95
"""Heroku's router keeps a connection for 90 s, and loses a request that it sends as we close one."""


def run_server(settings: WorkerSettings, host: str | None, port: int, *, webhooks: bool) -> None:
    try:
        tempfile.gettempdir()
    except FileNotFoundError:
        raise UserError("Every folder for temporary files is read-only. Set TMPDIR to one that is not.") from None
    listener = _listen(host, port)
    _prepare(settings)
    address, port = listener.getsockname()[:2]
    url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
    log.info("Listening at %s", url, extra={"port": port})
    _Gunicorn(settings, listener.detach(), webhooks).run()


def run_worker(settings: WorkerSettings) -> None:
    _prepare(settings)
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    worker = Worker(settings)
    stop.wait()
    worker.stop()


def _prepare(settings: WorkerSettings) -> None:
    configure_logging(settings.secrets)
    if platform.libc_ver()[0] == "glibc":
        # With an arena for each thread, as by default, the server holds on to half as much memory again.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    _unlock_cached_properties()
    gc.freeze()  # What is imported stays, and need not be walked in every full collection.


def _unlock_cached_properties() -> None:
    """Give Python 3.11 the `cached_property` of 3.12, which takes no lock. Delete this with the support for 3.11.

    In 3.11 all instances of a class share one lock for each property, so one slow review would block every other.
    Code that also runs on 3.12 cannot rely on that lock, so no library is harmed. The alternative is a decorator of
    our own in every module that caches a property, which would outlive its cause.
    """
    if sys.version_info < (3, 12):
        no_lock = property(fget=lambda _: nullcontext(), fset=lambda _, lock: None)
        functools.cached_property.lock = no_lock  # type: ignore[attr-defined]


def _listen(host: str | None, port: int) -> socket.socket:
    """Open the listening socket. gunicorn would retry a busy port for five seconds, and then report it obscurely."""
    try:
        if host is None and "PORT" in os.environ:
            # A hosting platform: some route to IPv4, others to IPv6.
            if socket.has_dualstack_ipv6():
                return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
            host = "0.0.0.0"
        host = (host or "127.0.0.1").strip("[]")
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise UserError(f"Cannot listen on {host or '::'}, port {port}: {reason}. See --host and --port.") from None


class _SharedLog(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.propagate = True


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: WorkerSettings, descriptor: int, webhooks: bool) -> None:
        self._settings = settings
        self._descriptor = descriptor
        self._webhooks = webhooks
        self._worker: Worker | None = None
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            # One process whatever WEB_CONCURRENCY says: each holds caches and database connections.
            "workers": 1,
            "worker_class": "gthread",
            "threads": 16,
            "timeout": 60,
            "keepalive": _KEEP_ALIVE_SECONDS,
            "graceful_timeout": self._settings.tuning.drain_seconds + _LAST_STEPS_SECONDS,
            "control_socket_disable": True,
            "logger_class": _SharedLog,
            "worker_exit": lambda _arbiter, _process: self._worker.stop() if self._worker else None,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        """Start the worker and make the app. gunicorn calls this after its fork."""
        self._worker = Worker(self._settings)
        return create_app(self._worker, self._settings.credentials, webhooks=self._webhooks)
