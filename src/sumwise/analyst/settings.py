"""Settings of the Python API and of every front end."""

from dataclasses import dataclass

from sumwise.settings import setting


@dataclass(frozen=True)
class AnalystSettings:
    language: str = setting("auto", "`en` or `zh`; `auto` follows the question, or the system where there is none.")
    max_question_length: int = setting(2000, "The longest question, in characters.")
    recent_threads: int = setting(200, "How many conversations that nobody asked to keep are held, for each owner.")
    recent_threads_mb: int = setting(100, "The most that those conversations take up, for each owner, in MB.")
