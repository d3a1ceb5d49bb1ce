"""What one seat may see of a table. No hidden card may pass through here."""
