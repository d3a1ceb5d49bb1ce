"""Staff members, their roles and sessions, and the audit trail of what they do."""
