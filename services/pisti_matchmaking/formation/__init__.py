"""Forming a table, seating its players and freeing them again. Rematches are here too."""
