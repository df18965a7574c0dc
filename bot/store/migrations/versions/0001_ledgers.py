"""What commands have done on each pull request."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.columns import key, required

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "ledgers",
        key("repo_id", sa.BigInteger),
        key("number", sa.Integer),
        required("installation", sa.BigInteger, index=True),
        required("ledger", sa.Text),
    )
