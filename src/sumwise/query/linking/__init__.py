"""Finds what the words of a question stand for in this dataset."""
