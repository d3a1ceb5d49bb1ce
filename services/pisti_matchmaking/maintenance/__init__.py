"""Maintenance: no table is formed, and those that run are played to their end."""
