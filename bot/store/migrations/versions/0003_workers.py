"""The jobs, the processes that run them, and what each installation may still write."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.columns import key, required

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "jobs",
        sa.Column("id", serial, primary_key=True),
        sa.Column("receipt", sa.Text, unique=True),
        required("delivery", sa.Text),
        required("installation", sa.BigInteger),
        required("lane", sa.Text),
        sa.Column("topic", sa.Text),
        required("task", sa.Text),
        required("state", sa.Text),
        sa.Column("claim", sa.Text),
        required("attempts", sa.Integer),
        required("starts", sa.Integer),
        required("created_at", sa.Double),
        required("due_at", sa.Double),
        sa.Index("ix_jobs_state_lane", "state", "lane"),
    )
    op.create_table(
        "workers",
        key("id", sa.Text),
        required("seen_at", sa.Double),
    )
    op.create_table(
        "sweeps",
        key("name", sa.Text),
        required("swept_at", sa.Double),
    )
    op.create_table(
        "pauses",
        key("installation", sa.BigInteger),
        required("began_at", sa.Double),
        required("ends_at", sa.Double),
    )
    op.create_table(
        "writes",
        sa.Column("id", serial, primary_key=True),
        required("installation", sa.BigInteger),
        required("sent_at", sa.Double),
        sa.Index("ix_writes_installation_sent_at", "installation", "sent_at"),
    )
