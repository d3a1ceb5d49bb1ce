"""The double-entry ledger, and statements read from it."""
