"""Translates a query from DuckDB's dialect into another engine's, keeping its meaning where the two differ."""
