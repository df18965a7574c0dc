"""The settings that were found on each repository's default branch."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.columns import key, required

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "found_settings",
        key("repo_id", sa.BigInteger),
        required("installation", sa.BigInteger),
        required("found", sa.Text),
    )
