"""The merged pull requests that drafts learn from."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.columns import key, required

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "past_changes",
        key("repo_id", sa.BigInteger),
        key("number", sa.Integer),
        required("installation", sa.BigInteger),
        required("merged_at", sa.Text),
        required("change", sa.Text),
    )
