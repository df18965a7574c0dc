"""How long people and a merge queue wait after a bot has pushed twice to 300 pull requests.

Each request to GitHub takes 300 ms, and the pacing of writes has its default limits. Once the flood is delivered, four
things happen together, five times, 20 s apart: a person opens a pull request with no note, another gives a command on
a flooded one, a merge queue asks for its check, and a person opens a pull request in another installation. Each is
timed to its last write.
"""

import math
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable

from tests.benchmarks import serving
from tests.harness import UNPACED, wait_for
from tests.operations.bodies import GOOD, KUBERNETES, MISSING
from tests.standin import PullRequest, Repository

PULLS, LATENCY_SECONDS, ROUNDS, ROUND_SECONDS = 300, 0.3, 5, 20


def people_act(flooded: PullRequest, elsewhere: Repository, login: str) -> dict[str, Callable[[], object]]:
    """Return, for each thing done, the test of whether it has been answered."""
    new, other = (repo.open_pull(MISSING, author=login) for repo in (flooded.repo, elsewhere))
    command = flooded.comment(f"/release-note-edit\n{GOOD}", by="maintainer")
    group = flooded.enqueue()
    return {
        "A person's new pull request": lambda: new.comments,
        "A command": lambda: command.reactions,
        "A merge queue's check": lambda: flooded.repo.checks_on(group),
        "Another installation": lambda: other.comments,
    }


def timed(answered: dict[str, Callable[[], object]]) -> dict[str, float]:
    started, seconds = time.monotonic(), {}

    def all_answered() -> bool:
        for what, is_answered in answered.items():
            if is_answered():
                seconds.setdefault(what, time.monotonic() - started)
        return len(seconds) == len(answered)

    wait_for(all_answered, "answers", 300)
    return seconds


def run() -> Iterable[tuple[str, str]]:
    for database in serving.DATABASES:
        with serving.deployment(database, **dict.fromkeys(UNPACED)) as app:
            github, chance = app.github, random.Random(1)
            github.faults.before("* /*", lambda: time.sleep(LATENCY_SECONDS), times=math.inf)
            busy, elsewhere = (app.create_repo(f"{owner}/widgets", config=KUBERNETES) for owner in ("busy", "quiet"))
            github.webhooks.hold()
            pulls = [busy.open_pull(serving.body(chance), author="updater[bot]") for _ in range(PULLS)]
            github.webhooks.drop(record=False)
            for pull in pulls * 2:
                pull.push()
            github.webhooks.drain()
            began, waits = time.monotonic(), defaultdict(list)
            for number in range(ROUNDS):
                time.sleep(max(0, began + number * ROUND_SECONDS - time.monotonic()))
                for what, seconds in timed(people_act(pulls[-1 - number], elsewhere, f"person{number}")).items():
                    waits[what].append(seconds)
            for what, seconds in waits.items():
                yield f"{what}, {database}", f"median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s"
            yield f"Flooded pull requests with a check by then, {database}", str(sum(bool(it.check) for it in pulls))


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}", flush=True)
