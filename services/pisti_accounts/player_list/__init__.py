"""The list of accounts that staff page through and search."""
