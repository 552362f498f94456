"""The page, the HTTP API and MCP: thin layers over the Analyst."""
