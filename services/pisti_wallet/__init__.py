"""The wallet service: the ledger of chips, grants, and the stakes of tables."""
