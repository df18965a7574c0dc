"""Whether an entry's full stop came after its references."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("notes", sa.Column("ends_after_reference", sa.Boolean, nullable=False, server_default=sa.false()))
