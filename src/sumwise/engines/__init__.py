"""The guard, and the SQL engines behind it: DuckDB for files, and PostgreSQL, SQLite and Spark where the data lives."""
