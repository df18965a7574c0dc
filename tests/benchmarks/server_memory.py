"""The server's resident memory as repositories and pull requests grow tenfold, and beyond. Linux only."""

import random
from collections.abc import Iterable

from tests.benchmarks import serving
from tests.operations.bodies import KUBERNETES

REPOSITORIES = (20, 100, 200, 300)
PULLS_EACH, NOTES_EACH = 10, 300


def run() -> Iterable[tuple[str, str]]:
    chance = random.Random(1)
    with serving.deployment() as app:
        for count in range(1, max(REPOSITORIES) + 1):
            files = {"CHANGELOG.md": serving.changelog(chance, NOTES_EACH)}
            repo = app.create_repo(f"owner{count}/widgets", config=KUBERNETES, files=files)
            repo.push()
            for _ in range(PULLS_EACH):
                serving.open_pull(repo, chance)
            if count % 5 == 0:
                app.settle(seconds=300)
                app.server.skip_output()
            if count in REPOSITORIES:
                what = f"{count} repositories, {count * PULLS_EACH:,} pull requests, {count * NOTES_EACH:,} notes"
                yield f"Server memory, {what}", f"{app.server.metric('process_resident_memory_bytes') / 1e6:.0f} MB"


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}", flush=True)
