"""Writes an intent as SQL."""
