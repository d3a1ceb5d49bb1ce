"""What the inbox knows of accounts: who blocks whom, and who is deleted."""
