"""Whether an entry's full stop came after its references."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.columns import required

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("notes", required("ends_after_reference", sa.Boolean, server_default=sa.false()))
