"""The HTTP API, one module for each section of docs/http.md."""
