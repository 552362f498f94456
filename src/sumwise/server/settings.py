"""The settings of `sumwise serve`."""

from dataclasses import dataclass

from sumwise.settings import setting


@dataclass(frozen=True)
class ServerSettings:
    tokens: tuple[str, ...] = setting((), "The server's users, as `OWNER:TOKEN,OWNER:TOKEN`.", secret=True)
    upload_mb: int = setting(500, "The most that one upload may hold, in MB.")
    upload_files: int = setting(100, "The most files in one upload.")
    concurrent_questions: int = setting(2, "How many questions and analyses the server works on at once.")
    queue_length: int = setting(16, "How many more may wait. Beyond that, the reply is 429.")
