"""The ledger on the feed: one LedgerPosted for each movement of chips."""
