"""Writes one of each stored format, with the release d860354. The files in `stored/` are never edited by hand.

Run it in a checkout of that release, with the clock years back, so that no stored time is ahead of any test's.
PostgreSQL's clock counts too.

    RELNOTE_TEST_POSTGRES_URL=$(.ci/postgres start FOLDER) PYTHONPATH=. python PATH/TO/storing.py
"""

import os
import re
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import scene
from click.testing import CliRunner

from bot.cli.main import main
from bot.github import bulk
from bot.history.records import export_line
from bot.jobs.queue import Queue
from bot.jobs.work import Rescan
from bot.notes.writing import render_block
from bot.review.marks import of_record
from bot.rules.catalog import load_config
from bot.service.environment import AppCredentials, save_credentials
from bot.store.database import open_database
from bot.store.ledgers import save_ledger
from bot.store.notes import NoteStore
from tests.databases import fresh_database
from tests.harness import Deployment
from tests.standin import GitHub

STORED = Path(__file__).with_name("stored")


def fill_database(url, folder):
    """A server does some work, hangs on GitHub while more arrives, and is killed."""
    with GitHub() as github, Deployment(github, folder, DATABASE_URL=url, RELNOTE_CONCURRENCY=1) as app:
        app.serve(RELNOTE_WRITES_PER_HOUR=500)
        staged = scene.stage(github)
        app.settle()
        staged.edited.comment("/release-note ignore final-period", by="maintainer")
        app.settle()
        gate = github.faults.gate("GET */pulls/*")
        staged.clicked.click("fix")
        gate.wait()
        staged.rerun.rerun_check()
        staged.suite.rerun_suite()
        scene.act_unattended(github, staged)
        github.webhooks.drain()
        app.server.kill()
    database = open_database(url)
    installation = staged.repo.installation.id
    Queue(database).accept("rescan", installation, Rescan(time.time()))
    save_ledger(database, installation, scene.FULL_PULL, scene.LEDGER)
    NoteStore(database).backfill(scene.FULL_PULL.repo.id, {"release:v1.0.1": scene.SOURCE})


def write_sqlite(folder):
    fill_database(f"sqlite:///{folder / 'relnote.db'}", folder)
    with closing(sqlite3.connect(folder / "relnote.db")) as connection:
        (STORED / "database.sql").write_text("\n".join(connection.iterdump()) + "\n")


def write_postgres(folder):
    with fresh_database("postgres", folder) as url:
        fill_database(url, folder)
        dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", url], text=True)
    # Without comments and psql's own commands, any client can run it.
    lines = [line for line in dump.splitlines() if not line.startswith(("--", "\\"))]
    dump = re.sub(r"\n{3,}", "\n", "\n".join(lines)).strip() + "\n"
    # The functions are DBOS's own code for clients in SQL, and relnote never calls them.
    (STORED / "postgres.sql").write_text(re.sub(r"(?ms)^CREATE FUNCTION .*?^\$\$;\n", "", dump))


def write_progress(folder, preset):
    """An import that fails after its first page of two pull requests."""
    bulk.PAGE_SIZE = 2
    output = folder / f"{preset}.jsonl"
    with GitHub() as github:
        scene.number_from(github, 10_000)
        repo = github.create_repo()
        for text in scene.IMPORTED:
            repo.open_pull(render_block(text, load_config(preset=preset).dialect)).merge()
        github.faults.before("GET */pulls", lambda: None, times=2)
        github.faults.fail("GET */pulls", 401, message="Bad credentials")
        arguments = ["history", "import", repo.full_name, "--preset", preset, "--output", str(output)]
        assert CliRunner().invoke(main, arguments, env=github.cli_environment()).exit_code == 2
    (STORED / f"{preset}.jsonl.progress").write_bytes(Path(f"{output}.progress").read_bytes())


if __name__ == "__main__":
    STORED.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        write_sqlite(Path(scratch))
        write_postgres(Path(scratch))
        for name in scene.PRESETS:
            write_progress(Path(scratch), name)
    (STORED / "mark.txt").write_text(of_record(scene.RECORD) + "\n")
    (STORED / "export.jsonl").write_text(export_line(scene.NOTE) + "\n")
    os.environ["RELNOTE_CREDENTIALS"] = str(STORED / "credentials.json")
    save_credentials(AppCredentials("4242", "not a\nreal key\n", "not a real secret", "https://ghe.example/api/v3"))
