"""Each repository's earlier notes, and the files and releases that they came from."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.columns import key, required

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "histories",
        key("repo_id", sa.BigInteger),
        required("installation", sa.BigInteger, index=True),
        required("revision", sa.Text),
        required("synced_at", sa.Double),
    )
    op.create_table(
        "note_sources",
        key("repo_id", sa.BigInteger),
        key("name", sa.Text),
        required("version", sa.Text),
        sa.Column("release", sa.Text),
        sa.Column("dated", sa.Text),
        required("overrides", sa.JSON),
    )
    op.create_table(
        "notes",
        key("repo_id", sa.BigInteger),
        key("source", sa.Text),
        key("position", sa.Integer),
        required("text", sa.Text),
        sa.Column("pr", sa.Integer),
        required("ids", sa.JSON),
        sa.Column("author", sa.Text),
        required("releases", sa.JSON),
        sa.Column("kind", sa.Text),
        required("sigs", sa.JSON),
        required("action_required", sa.Boolean),
    )
