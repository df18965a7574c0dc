"""Each repository's earlier notes, and the files and releases that they came from."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "histories",
        sa.Column("repo_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("installation", sa.BigInteger, nullable=False, index=True),
        sa.Column("revision", sa.Text, nullable=False),
        sa.Column("synced_at", sa.Double, nullable=False),
    )
    op.create_table(
        "note_sources",
        sa.Column("repo_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("release", sa.Text),
        sa.Column("dated", sa.Text),
        sa.Column("overrides", sa.JSON, nullable=False),
    )
    op.create_table(
        "notes",
        sa.Column("repo_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("pr", sa.Integer),
        sa.Column("ids", sa.JSON, nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("releases", sa.JSON, nullable=False),
        sa.Column("kind", sa.Text),
        sa.Column("sigs", sa.JSON, nullable=False),
        sa.Column("action_required", sa.Boolean, nullable=False),
    )
