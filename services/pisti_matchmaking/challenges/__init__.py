"""Challenges: one player asks a friend or a recent opponent to a private match."""
