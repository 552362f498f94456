"""Composes linked words into intents."""
