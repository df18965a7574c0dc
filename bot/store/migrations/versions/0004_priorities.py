"""Each job's priority and cause, and what each pull request's verdict depends on."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.columns import key, required

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # Jobs that are already queued count as a person's, and so keep the budget that they had.
    op.add_column("jobs", required("priority", sa.Integer, server_default="1"))
    op.add_column("jobs", sa.Column("cause", sa.Text))
    op.create_index("ix_jobs_cause_created_at", "jobs", ["cause", "created_at"])
    op.create_table(
        "dependencies",
        key("repo_id", sa.BigInteger),
        key("number", sa.Integer),
        key("subject", sa.Text),
        required("installation", sa.BigInteger),
        required("owner", sa.Text),
        required("name", sa.Text),
    )
