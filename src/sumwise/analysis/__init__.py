"""Requests of several steps: planning, running, threads and recipes."""
