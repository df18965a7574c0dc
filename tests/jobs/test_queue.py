import threading

import pytest
from dbos import DBOS
from sqlalchemy import event
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.jobs.queue import Queue
from bot.store.database import open_database


def test_dbos_raises_in_an_outage_and_does_not_sleep_through_it(tmp_path):
    """`launch` sets a private attribute of DBOS for this, which a new version may stop reading without a word."""
    queue = Queue(open_database(f"sqlite:///{tmp_path / 'relnote.db'}"))
    faults = [PoolTimeout()]

    def fail_once(*_):
        if faults and threading.current_thread() is caller:
            raise faults.pop()

    caller = threading.current_thread()
    try:
        queue.launch("worker", take_turn=None)
        event.listen(queue._pool, "before_cursor_execute", fail_once)
        with pytest.raises(PoolTimeout):
            DBOS.get_workflow_status("any")
    finally:
        DBOS.destroy(destroy_registry=True)
