"""Codes, addresses and mail, with no database, network or clock."""
