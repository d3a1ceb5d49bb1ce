"""Every room asks whether anybody was invited to it."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_index("ix_sent_invitations_code", "sent_invitations", ["code"])
