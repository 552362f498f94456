"""Sumwise: a data analyst that runs on your own computer."""
