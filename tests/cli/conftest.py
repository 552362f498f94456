import io
import json
from dataclasses import dataclass

import pytest

from sumwise.cli import main


@dataclass
class Ended:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def sumwise(capsys, monkeypatch):
    """Runs the command in this process."""

    def run(*words, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Ended(status, *capsys.readouterr())

    return run
