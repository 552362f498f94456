"""From a file, as people really save it, to tidy typed tables. It is deterministic and never changes the file."""
