"""Holds any query, and its result, against the question."""
