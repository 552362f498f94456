"""Stored and cached tables, with their profile, relationships, glossary and confirmed answers."""
