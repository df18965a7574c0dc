"""What the server's benchmarks share: a deployment to measure, and pull requests of a realistic size."""

import os
import random
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.databases import fresh_database
from tests.harness import Deployment
from tests.operations.bodies import block
from tests.standin import GitHub, PullRequest, Repository

DATABASES = ("sqlite", "postgres") if os.environ.get("RELNOTE_TEST_POSTGRES_URL") else ("sqlite",)

_WORDS = """scheduler volume proxy cache token quota metric webhook lease snapshot replica endpoint timeout leak race
    upgrade certificate selector eviction admission audit namespace probe retry watch socket route label""".split()  # noqa: SIM905
_TEMPLATE = "#### What this does\n\n<!-- Say what changes, and why. -->\n{prose}\n\n#### Release note\n\n{note}"


@contextmanager
def deployment(database: str = "sqlite", **settings: object) -> Iterator[Deployment]:
    """One server, with GitHub's limits and, by default, our pacing off: they bind long before the server does."""
    with (
        tempfile.TemporaryDirectory() as folder,
        GitHub() as github,
        fresh_database(database, Path(folder)) as url,
        Deployment(github, Path(folder), DATABASE_URL=url, **settings) as app,
    ):
        github.hourly_limit = None
        app.serve()
        yield app


def phrase(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(_WORDS, k=words))


def body(chance: random.Random) -> str:
    """About 2 KB. A quarter each: a clean note, an untidy one, NONE, and no note."""
    subject = phrase(chance, 8)
    note = chance.choice([block(f"Fixed the {subject}."), block(f"fix the {subject}"), block("NONE"), ""])
    return _TEMPLATE.format(prose=phrase(chance, 250), note=note)


def open_pull(repo: Repository, chance: random.Random) -> PullRequest:
    patch = "@@ -1,0 +1,40 @@\n" + "\n".join(f"+\t// {phrase(chance, 6)}" for _ in range(40))
    files = [{"filename": f"pkg/{word}/main.go", "patch": patch} for word in chance.sample(_WORDS, 5)]
    return repo.open_pull(body(chance), title=f"Fix the {phrase(chance, 4)}", files=files)


def changelog(chance: random.Random, notes: int) -> str:
    lines = (f"- Fixed the {phrase(chance, 10)}. (#{100_000 + number})" for number in range(notes))
    return "# Changelog\n\n## 1.0.0\n\n" + "\n".join(lines)


def milliseconds(seconds: Sequence[float], *percentiles: int) -> str:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return ", ".join(f"p{percentile} {cuts[percentile - 1] * 1000:.1f} ms" for percentile in percentiles)
