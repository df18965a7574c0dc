import threading

import pytest

from bot.jobs.webhook_priority import DatabaseDown, Door
from tests.harness import wait_for


def refusal(door, action):
    with pytest.raises(DatabaseDown) as caught:
        door.ask(action)
    return str(caught.value)


def test_nobody_waits_behind_a_frozen_database_and_the_door_reopens_after_it():
    door, thawed = Door(0.05), threading.Event()
    try:
        wait_for(lambda: refusal(door, thawed.wait) == "earlier calls are still unanswered")
    finally:
        thawed.set()

    def answer():
        try:
            return door.ask(lambda: 42)
        except DatabaseDown:
            return None

    assert wait_for(answer) == 42
