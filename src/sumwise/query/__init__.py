"""From a question to checked SQL and its answer."""
