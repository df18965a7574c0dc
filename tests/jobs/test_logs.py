import json
import logging

import pytest

from bot.jobs.logs import JsonFormatter, log_context


def formatted(message, **fields):
    record = logging.makeLogRecord({"msg": message, "levelname": "INFO", "name": "any.library", **fields})
    return JsonFormatter(["the webhook secret"]).format(record)


@pytest.mark.parametrize(
    "secret",
    [
        "ghs_4242_hidden-abcdefgh.ijkl_mnop.hidden",
        "github_pat_11hidden0123456789_hidden",
        "eyJhbGciOiJSUzI1NiJ9.hidden-eyJpc3MiOiIxIn0.hidden",
        "-----BEGIN RSA PRIVATE KEY-----\nhidden\nhidden\n-----END",
        "postgres://relnote:hidden@db.example/relnote",
        "the webhook secret",
    ],
)
def test_secrets_are_blotted_out_wherever_they_are(secret):
    line = formatted(f"Sent {secret} today", detail=[secret], exc_info=(ValueError, ValueError(secret), None))
    assert line.count("[secret]") == 3
    assert "hidden" not in line
    assert "webhook" not in line


def test_a_record_is_one_line_with_its_delivery():
    with log_context(delivery="d-1"):
        line = formatted('forged\n{"severity": "ERROR"}\x1b[2J')
    assert line.isprintable()
    assert json.loads(line).items() >= {"delivery": "d-1", "severity": "INFO"}.items()
    assert "delivery" not in json.loads(formatted("later"))
