"""On an idle, warm server: the time from an event to its last write, and the requests that it costs.

The stand-in answers at once, so real GitHub adds its own time for each request. Costs include the App's own echoes.
"""

import random
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

from tests.benchmarks import serving
from tests.harness import Deployment
from tests.operations.bodies import KUBERNETES

PULLS = 100


def costs(app: Deployment, events: Iterable[Callable[[], object]]) -> tuple[list[float], str]:
    log, seconds, counts = app.github.log, [], []
    for event in events:
        log.clear()
        started = time.monotonic()
        event()
        app.settle()
        seconds += [write.time - started for write in log.writes[-1:]]
        echoed = sum(read.time > write.time for write in log.writes[-1:] for read in log.reads)
        counts.append((len(log.writes), len(log.reads), echoed, len(log.not_modified)))
    names = ("writes", "counted reads", "of them for the App's own echoes", "free 304s")
    columns = zip(names, zip(*counts, strict=True), strict=True)
    return seconds, ", ".join(f"{name} {statistics.mean(all_):.1f} (most {max(all_)})" for name, all_ in columns)


def run() -> Iterable[tuple[str, str]]:
    for database in serving.DATABASES:
        with serving.deployment(database) as app:
            chance = random.Random(1)
            repo = app.create_repo(config=KUBERNETES, files={"CHANGELOG.md": serving.changelog(chance, 500)})
            opening = partial(serving.open_pull, repo, chance)
            costs(app, [repo.push, *[opening] * 3])
            seconds, new = costs(app, [opening] * PULLS)
            yield f"Event to verdict, {database}", serving.milliseconds(seconds, 50, 95)
            if database == "sqlite":
                yield "API cost, new pull request", new
                labelling = [partial(pull.label, "lgtm") for pull in list(repo.pulls.values())[-PULLS:]]
                yield "API cost, unchanged pull request", costs(app, labelling)[1]


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}", flush=True)
