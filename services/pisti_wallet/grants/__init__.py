"""Chips that the house gives: the welcome, the daily bonus, prizes and staff's grants."""
