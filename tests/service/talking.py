"""What the tests of commands look at."""

import sqlite3
from contextlib import closing


def replies(pull):
    return [it.body for it in pull.comments if it.author == "relnote[bot]" and "relnote:reply" in it.body]


def thumbs(comment):
    return [content for _, content in comment.reactions]


def forget_stored_state(app, pull):
    with closing(sqlite3.connect(app.folder / "relnote.db", timeout=30)) as database, database:
        assert database.execute("DELETE FROM ledgers WHERE repo_id = ?", [pull.repo.id]).rowcount
