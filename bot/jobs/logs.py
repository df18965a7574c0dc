"""Logs one JSON object a line on standard error, with the current delivery's id and with secrets hidden."""

import json
import logging
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from types import MappingProxyType

_context: ContextVar[Mapping[str, object]] = ContextVar("log_context", default=MappingProxyType({}))
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "operationUUID"}
_SECRET_SHAPES = (
    r"\b(?:gh[opsur]|github_pat)_[\w.-]{16,}",  # Installation tokens now hold dots and dashes.
    r"\beyJ[\w.-]{30,}",  # A JSON Web Token.
    r"-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*",
    r"(?<=://)[^\s/@]{1,500}(?=@)",  # The user and password in a URL.
)


@contextmanager
def log_context(**fields: object) -> Iterator[None]:
    """Add these fields to every line logged inside, by any module."""
    token = _context.set({**_context.get(), **fields})
    try:
        yield
    finally:
        _context.reset(token)


class JsonFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        self._secret = re.compile("|".join([*_SECRET_SHAPES, *map(re.escape, filter(None, secrets))]))

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "message": record.getMessage(),
            **_context.get(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS},
        }
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        cleaned = {name: self._clean(value) for name, value in fields.items()}
        return json.dumps({"time": time, "severity": record.levelname, "logger": record.name, **cleaned})

    def _clean(self, value: object) -> object:
        if isinstance(value, list | tuple):
            return [self._clean(item) for item in value]
        return value if value is None or isinstance(value, int | float) else self._secret.sub("[secret]", str(value))


def _log_thread_error(ended: threading.ExceptHookArgs) -> None:
    logging.getLogger(__name__).error("A thread ended with an error.", exc_info=ended.exc_value)


def configure_logging(secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    threading.excepthook = _log_thread_error
    logging.getLogger("bot").setLevel(logging.INFO)
    # DBOS adds a handler of its own unless it finds one.
    logging.getLogger("dbos").addHandler(logging.NullHandler())
