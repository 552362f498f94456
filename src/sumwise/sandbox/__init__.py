"""Other processes that do work under limits or isolation."""
