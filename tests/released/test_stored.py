"""What each release stored opens whole. See `samples` for how the files were made."""

import base64
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import MetaData, NullPool, column, create_engine, select, table, text

from bot.jobs.encoding import decode, encode
from bot.local.environment import AppCredentials, load_credentials
from bot.model.pull import PullRef, Repo
from bot.review.marks import of_record, read_record
from bot.store import past
from bot.store.database import open_database, parse_url
from bot.store.ledgers import load_ledger, save_ledger
from bot.store.notes import NoteStore
from tests.cases import block
from tests.databases import fresh_database
from tests.harness import wait_for
from tests.released import scene
from tests.released.samples import RELEASES, STORED, read_sample
from tests.terminal import relnote

REVISIONS = {"0.1.0": "0003", "0.2.0": "0006"}
JOB_KINDS = {"Refresh", "Rerun", "Comment", "Button", "MergeGroup", "SyncHistory", "Forget", "RerunSuite", "Rescan"}


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def stored_url(request, release, tmp_path):
    """The URL of a database as the release left it."""
    with fresh_database(request.param, tmp_path) as url:
        if request.param == "sqlite":
            with closing(sqlite3.connect(parse_url(url).database)) as connection:
                connection.executescript(read_sample(f"{release}/database.sql"))
        else:
            with psycopg.connect(url) as connection:
                connection.execute(read_sample(f"{release}/postgres.sql"))
        yield url


@pytest.fixture
def database(stored_url):
    engine = open_database(stored_url)
    yield engine
    engine.dispose()


def plain_engine(url):
    """An engine that migrates nothing."""
    return create_engine(parse_url(url), poolclass=NullPool)


def query(url, statement):
    with plain_engine(url).connect() as connection:
        return connection.execute(statement).all()


def dbos_schema(url):
    return None if url.startswith("sqlite") else "dbos"


def unfinished_runs(url):
    runs = table("workflow_status", column("workflow_uuid"), column("status"), schema=dbos_schema(url))
    return dict(query(url, select(runs).where(runs.c.status != "SUCCESS")))


def ref_of(pull):
    return PullRef(Repo(pull.repo.owner, pull.repo.name, pull.repo.id), pull.number)


def json_lines(lines):
    return sorted(map(json.loads, lines.splitlines()), key=lambda note: note["text"])


def holds(new, old):
    """Tell whether JSON has all that older JSON had. It may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def stored_texts(database, repo):
    return {note.text for source in NoteStore(database).load(repo.id) for note in source.notes}


def test_opening_the_database_changes_no_stored_value(release, stored_url):
    released = MetaData()
    for schema in {None, dbos_schema(stored_url)}:
        released.reflect(plain_engine(stored_url), schema=schema)

    def contents():
        return {it.name: Counter(map(repr, query(stored_url, select(it)))) for it in released.tables.values()}

    before = contents()
    assert all(before[name] for name in ("jobs", "ledgers", "notes", "note_sources", "workers", "workflow_status"))
    open_database(stored_url).dispose()
    after = contents()
    assert list(before.pop("relnote_version")) == [repr((REVISIONS[release],))]
    del after["relnote_version"]
    assert after == before


@pytest.mark.parametrize("release", ["0.1.0"])
def test_a_ledger_and_a_source_keep_every_field(database):
    assert load_ledger(database, scene.FULL_PULL) == scene.LEDGER
    assert NoteStore(database).load(scene.FULL_PULL.repo.id) == [scene.SOURCE]


@pytest.mark.parametrize("release", ["0.2.0"])
def test_what_is_read_and_saved_again_loses_no_field(stored_url, database):
    def rows(columns, name):
        return query(stored_url, text(f"SELECT {columns} FROM {name} WHERE repo_id = {repo_id}"))

    def contents():
        [(ledger,)], [(change,)] = rows("ledger", "ledgers"), rows("change", "past_changes")
        notes = rows("text, pr, ids, author, releases, kind, sigs, action_required, ends_after_reference", "notes")
        return [json.loads(ledger), json.loads(change), notes, rows("release, dated, overrides", "note_sources")]

    repo_id, installation = scene.FULL_PULL.repo.id, 1
    before = contents()
    save_ledger(database, installation, scene.FULL_PULL, load_ledger(database, scene.FULL_PULL))
    past.save(database, installation, repo_id, "2020-01-02T03:04:05Z", *past.load(database, repo_id))
    [source] = NoteStore(database).load(repo_id)
    NoteStore(database).backfill(repo_id, {"release:v1.0.1": source})
    assert holds(contents(), before)


@pytest.mark.parametrize("release", ["0.2.0"])
def test_reviews_and_drafts_go_on_from_the_stored_notes_and_past_changes(stored_url, embed, github):
    # On GitHub it has no release and no merged pull request, so all that is known of it is in the database.
    scene.number_from(github, 20_000)
    repo = github.create_repo("acme/veteran")
    with plain_engine(stored_url).begin() as connection:
        connection.execute(text("DELETE FROM jobs"))
    app = embed(DATABASE_URL=stored_url)
    repeated = repo.open_pull(block("Fixed the order of the columns in exported tables."), number=41)
    drafted = repo.open_pull(title="rt: close the pager", files=["rt/b.go"])
    app.settle()
    assert "v2.0.0" in repeated.check.summary
    assert "runtime: Closed the pager." in drafted.bot_comments[0].body


def test_what_the_server_stored_is_read(database, github):
    staged = scene.stage(github)
    assert stored_texts(database, staged.repo) == {scene.MERGED, "Fixed a crash when the upload queue is empty."}
    assert [it.rule for it in load_ledger(database, ref_of(staged.edited)).record.ignored] == ["final-period"]
    assert stored_texts(database, staged.leaving) and load_ledger(database, ref_of(staged.left))


def test_a_waiting_job_of_every_kind_is_read(stored_url, database):
    waiting = query(stored_url, text("SELECT task FROM jobs WHERE state = 'waiting'"))
    assert {decode(task).kind for (task,) in waiting} == JOB_KINDS
    assert all(holds(json.loads(encode(decode(task))), json.loads(task)) for (task,) in waiting)


def test_a_new_server_runs_the_jobs_that_the_release_left(stored_url, deploy, github):
    runs = unfinished_runs(stored_url)
    assert "PENDING" in runs.values()
    staged = scene.stage(github)
    scene.act_unattended(github, staged)

    app = deploy(DATABASE_URL=stored_url)
    app.settle()

    assert {line["kind"] for line in app.logged(outcome="done")} == JOB_KINDS
    assert all(app.server.metric("relnote_jobs_total", kind=kind) for kind in JOB_KINDS)
    assert not query(stored_url, text("SELECT * FROM jobs WHERE state != 'done'"))
    wait_for(lambda: not runs.keys() & unfinished_runs(stored_url).keys())
    assert "--width" in staged.edited.check.summary
    assert "`final-period` is silenced" in staged.edited.bot_comments[0].body
    assert "NONE" in staged.commented.body
    assert "a `--colour` flag to the export command." in staged.clicked.body
    assert staged.rerun.check and staged.suite.check and staged.repo.checks_on(staged.group_sha)
    database = open_database(stored_url)
    assert {scene.MERGED, "Added a dark theme."} <= stored_texts(database, staged.repo)
    assert not stored_texts(database, staged.leaving) and not load_ledger(database, ref_of(staged.left))
    database.dispose()


def test_the_checks_hidden_mark_keeps_every_field(release):
    def record_in(mark):
        return json.loads(base64.b64decode(mark.split()[2]))

    stored = read_sample(f"{release}/mark.txt")
    assert holds(record_in(of_record(read_record(stored))), record_in(stored))


def test_an_export_keeps_every_field(release, tmp_path):
    again = relnote("history", "export", STORED / release / "export.jsonl", folder=tmp_path).stdout
    assert holds(json_lines(again), json_lines(read_sample(f"{release}/export.jsonl")))


@pytest.mark.parametrize("preset", scene.PRESETS)
def test_an_import_resumes_from_its_progress_file(release, preset, github, tmp_path):
    shutil.copy(STORED / release / f"{preset}.jsonl.progress", tmp_path / "notes.jsonl.progress")
    scene.number_from(github, 10_000)
    repo = github.create_repo()
    # These have no notes, so the first page's can only come from the file.
    for _ in scene.IMPORTED:
        repo.open_pull()
    arguments = ["history", "import", repo.full_name, "--preset", preset, "--output", "notes.jsonl"]
    done = relnote(*arguments, folder=tmp_path, **github.cli_environment())
    assert done.returncode == 0 and "Resuming" in done.stderr, done.stderr
    notes = json_lines((tmp_path / "notes.jsonl").read_text())
    assert {note["pr"]: note["text"] for note in notes} == {1: scene.IMPORTED[0], 2: scene.IMPORTED[1]}


def test_credentials_keep_every_field(release, monkeypatch):
    for name in ("APP_ID", "PRIVATE_KEY", "PRIVATE_KEY_FILE", "WEBHOOK_SECRET", "API_URL"):
        monkeypatch.delenv(f"GITHUB_{name}", raising=False)
    monkeypatch.setenv("RELNOTE_CREDENTIALS", str(STORED / release / "credentials.json"))
    expected = AppCredentials("4242", "not a\nreal key\n", "not a real secret", "https://ghe.example/api/v3")
    assert load_credentials() == expected
