"""Onlookers: who may watch a table, the sockets of those who do, and the featured table."""
