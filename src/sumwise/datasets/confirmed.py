"""Answers that the user has confirmed, one small file for each question."""

import re
import unicodedata
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from sumwise.datasets import disk
from sumwise.errors import InputError

FOLDER = "confirmed"


@dataclass(frozen=True)
class Remembered:
    question: str
    sql: str
    state: dict[str, Any]


def _wording(question: str) -> str:
    """A question without what varies when it is typed again. Signs inside it, such as < and -, still count."""
    wording = " ".join(unicodedata.normalize("NFKC", question).casefold().split())
    return re.sub(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f])", "", wording).rstrip(" ?!.。")


class ConfirmedAnswers:
    def __init__(self, notes: Path) -> None:
        self._folder = notes / FOLDER

    def _path(self, question: str) -> Path:
        return self._folder / f"{disk.digest(_wording(question))}.json"

    def put(self, answer: Remembered) -> None:
        if not _wording(answer.question) or not answer.sql.strip():
            raise InputError("datasets.nothing_to_remember")
        with disk.storage_errors(self._folder):
            disk.write_record(self._path(answer.question), asdict(answer))

    def get(self, question: str) -> Remembered | None:
        return _read(self._path(question))

    def all(self) -> list[Remembered]:
        answers = [_read(path) for path in disk.entries(self._folder) if path.suffix == ".json"]
        return sorted(filter(None, answers), key=lambda answer: answer.question)

    def drop(self, question: str) -> bool:
        with disk.storage_errors(self._folder):
            try:
                self._path(question).unlink()
            except FileNotFoundError:
                return False
        return True


def _read(path: Path) -> Remembered | None:
    record = disk.read_record(path)
    return Remembered(record["question"], record["sql"], record["state"]) if record else None
