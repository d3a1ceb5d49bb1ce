"""Codes and e-mail addresses that recover an account."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _account(**options: bool) -> sa.Column:
    owner = sa.ForeignKey("accounts.account_id", ondelete="CASCADE")
    return sa.Column("account_id", sa.Text, owner, nullable=False, **options)


def upgrade() -> None:
    op.create_table(
        "recovery_codes",
        sa.Column("digest", sa.Text, primary_key=True),
        _account(index=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("made_at_ms", sa.BigInteger, nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "last_resets",
        _account(primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, index=True),
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("salt", sa.Text),
        sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "email_addresses",
        _account(primary_key=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("mailbox", sa.Text, nullable=False, index=True),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("confirmed_at_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "mails",
        sa.Column("mail_id", sa.Text, primary_key=True),
        _account(index=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("mailbox", sa.Text, nullable=False, index=True),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("due_at_ms", sa.BigInteger, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_table(
        "reset_requests",
        sa.Column("request_id", sa.Text, primary_key=True),
        sa.Column("username", sa.Text),
        sa.Column("mailbox", sa.Text),
        sa.Column("language", sa.Text),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
    )
