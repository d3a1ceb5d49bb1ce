"""Holding a table's stakes, and paying them out less the commission."""
