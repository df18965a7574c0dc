"""How the server prepares its process."""

import functools
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from bot.web import server


def test_two_objects_work_out_the_same_cached_property_at_once(monkeypatch):
    both_inside = Barrier(2, timeout=10)

    class Slow:
        @functools.cached_property
        def place(self):
            return both_inside.wait()

    monkeypatch.setattr(functools.cached_property, "lock", None, raising=False)  # This undoes the change afterwards.
    server._unlock_cached_properties()
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda it: it.place, [Slow(), Slow()])) == {0, 1}
