"""The usual kinds of column. Released migrations are made of these, so what they make must never change."""

from typing import Any

import sqlalchemy as sa


def key(name: str, kind: Any) -> sa.Column[Any]:
    """Make a part of the primary key, whose values the database does not choose."""
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)
