import threading

import pytest

from bot.jobs.webhook_priority import DatabaseDown, TimedDatabaseCalls
from tests.harness import wait_for


def refusal(calls, action):
    with pytest.raises(DatabaseDown) as caught:
        calls.ask(action)
    return str(caught.value)


def test_nobody_waits_behind_a_frozen_database_and_calls_work_again_after_it():
    calls, thawed = TimedDatabaseCalls(0.05), threading.Event()
    try:
        wait_for(lambda: refusal(calls, thawed.wait) == "earlier calls are still unanswered")
    finally:
        thawed.set()

    def answer():
        try:
            return calls.ask(lambda: 42)
        except DatabaseDown:
            return None

    assert wait_for(answer) == 42
