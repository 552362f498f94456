"""Conversations: each turn's answer and what a follow-up builds on, in one SQLite file that processes share."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sumwise.errors import NotFoundError, StorageError
from sumwise.plan import Answer, Facet, Usage

FORMAT_VERSION = 1
MOST_UNKEPT_TURNS = 100
_SECONDS_TO_WAIT = 30
_TITLE_LENGTH = 200

Origin = dict[str, Any]  # `dataset_id`, and whatever else the caller needs to open the data again

_TABLES = f"""
PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS threads (
    id TEXT PRIMARY KEY, owner TEXT NOT NULL, dataset_id TEXT NOT NULL, title TEXT NOT NULL, kept INTEGER NOT NULL,
    created REAL NOT NULL, updated REAL NOT NULL, turns INTEGER NOT NULL DEFAULT 0, bytes INTEGER NOT NULL DEFAULT 0);
CREATE INDEX IF NOT EXISTS threads_by_owner ON threads (owner, kept, updated);
CREATE TABLE IF NOT EXISTS turns (
    thread_id TEXT NOT NULL REFERENCES threads ON DELETE CASCADE, number INTEGER NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (thread_id, number));
CREATE TABLE IF NOT EXISTS analyses (
    id TEXT PRIMARY KEY, thread_id TEXT NOT NULL REFERENCES threads ON DELETE CASCADE, origin TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS analyses_by_thread ON analyses (thread_id);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_THREAD = "SELECT id, owner, dataset_id, title, kept, created, updated, turns FROM threads"


@dataclass(frozen=True)
class Thread:
    id: str
    owner: str
    dataset_id: str  # of the latest turn
    title: str
    kept: bool
    created: str
    updated: str
    turns: int


@dataclass(frozen=True)
class Turn:
    origin: Origin
    reply: dict[str, Any]  # the answer's `to_dict()`
    state: dict[str, Any]
    number: int = 0  # counted from 1

    def answer(self) -> Answer:
        from sumwise.report.findings import Analysis, steps_from, table_from

        if "run_status" in self.reply:
            return Analysis.from_dict({**self.reply, "state": self.state})
        known = {spec.name: self.reply[spec.name] for spec in fields(Answer) if spec.name in self.reply}
        known["table"], known["steps"] = table_from(known["table"]), steps_from(known["steps"])
        known["usage"] = Usage(**known["usage"])
        known["understood"] = [Facet(**facet) for facet in known["understood"]]
        return Answer(**known, state=self.state)


def new_id(prefix: str) -> str:
    return f"{prefix}_{os.urandom(8).hex()}"


class Conversations:
    """An `owner` of None is the operator, who may see every thread."""

    def __init__(self, home: Path) -> None:
        self._path = home / "conversations.sqlite"

    def get(self, thread_id: str, owner: str | None = None) -> Thread:
        """By its own id or by that of an analysis in it. Someone else's thread does not exist."""
        with self._transaction() as database:
            row = database.execute(
                f"{_THREAD} WHERE id = coalesce((SELECT thread_id FROM analyses WHERE id = :id), :id)"
                " AND owner = coalesce(:owner, owner)",
                {"id": thread_id if thread_id.isascii() else "", "owner": owner},
            ).fetchone()
        if row is None:
            raise NotFoundError("analyst.no_thread", id=thread_id[:80])
        return _thread(row)

    def threads(self, owner: str | None = None, dataset_id: str | None = None) -> list[Thread]:
        """Newest first."""
        with self._transaction() as database:
            rows = database.execute(
                f"{_THREAD} WHERE owner = coalesce(?, owner) AND dataset_id = coalesce(?, dataset_id)"
                " ORDER BY updated DESC, rowid DESC",
                (owner, dataset_id),
            )
            return [_thread(row) for row in rows]

    def turns(self, thread_id: str) -> list[Turn]:
        with self._transaction() as database:
            rows = database.execute("SELECT number, body FROM turns WHERE thread_id = ? ORDER BY number", (thread_id,))
            return [_turn(*row) for row in rows]

    def turn(self, thread_id: str, number: int | None = None) -> Turn:
        """The latest, unless a number is given."""
        with self._transaction() as database:
            row = database.execute(
                "SELECT number, body FROM turns WHERE thread_id = ? AND number = coalesce(?, number)"
                " ORDER BY number DESC LIMIT 1",
                (thread_id, None if number is None else max(0, min(number, 2**62))),
            ).fetchone()
        if row is None:
            raise NotFoundError("analyst.no_turn", id=thread_id, turn=1 if number is None else number)
        return _turn(*row)

    def state_to_build_on(self, thread_id: str, dataset_id: str) -> dict[str, Any] | None:
        """What a follow-up inherits: nothing from other data, and a question that got no answer is passed over."""
        with self._transaction() as database:
            rows = database.execute(
                "SELECT number, body FROM turns WHERE thread_id = ? ORDER BY number DESC", (thread_id,)
            )
            for turn in (_turn(*row) for row in rows):
                if turn.origin["dataset_id"] != dataset_id:
                    return None
                if turn.state or turn.reply["status"] == "answered":
                    return turn.state or None
        return None

    def add_turn(self, thread_id: str, turn: Turn, owner: str = "", keep: bool = False) -> int:
        """Starts the thread if it is new. A turn with a number takes the place of that one. Gives the number."""
        body = json.dumps({"origin": turn.origin, "reply": turn.reply, "state": turn.state})
        title = turn.reply["question"] or next((step["code"] for step in turn.reply["steps"]), "")
        with self._transaction(write=True) as database:
            _touch(database, thread_id, owner, turn.origin["dataset_id"], title, keep)
            turns, kept = database.execute("SELECT turns, kept FROM threads WHERE id = ?", (thread_id,)).fetchone()
            number: int = turn.number or turns + 1
            database.execute("INSERT OR REPLACE INTO turns VALUES (?, ?, ?)", (thread_id, number, body))
            if not kept:
                oldest = number - MOST_UNKEPT_TURNS
                database.execute("DELETE FROM turns WHERE thread_id = ? AND number <= ?", (thread_id, oldest))
            database.execute(
                "UPDATE threads SET turns = max(turns, :number), bytes = bytes + :bytes WHERE id = :id",
                {"number": number, "bytes": len(body), "id": thread_id},
            )
        return number

    def add_analysis(
        self, thread_id: str, analysis_id: str, question: str, origin: Origin, owner: str = "", keep: bool = False
    ) -> None:
        """Called before the analysis runs, so that one that is killed still has an owner and can be resumed."""
        with self._transaction(write=True) as database:
            _touch(database, thread_id, owner, origin["dataset_id"], question, keep)
            database.execute("INSERT INTO analyses VALUES (?, ?, ?)", (analysis_id, thread_id, json.dumps(origin)))

    def analyses(self, thread_id: str) -> dict[str, Origin]:
        with self._transaction() as database:
            rows = database.execute("SELECT id, origin FROM analyses WHERE thread_id = ? ORDER BY rowid", (thread_id,))
            return {analysis_id: json.loads(origin) for analysis_id, origin in rows}

    def number_of(self, thread_id: str, analysis_id: str) -> int:
        """The turn that holds an analysis, or 0 if it has not come to one."""
        return next((turn.number for turn in self.turns(thread_id) if turn.reply["thread_id"] == analysis_id), 0)

    def keep(self, thread_id: str, kept: bool = True) -> None:
        with self._transaction(write=True) as database:
            database.execute("UPDATE threads SET kept = ? WHERE id = ?", (kept, thread_id))

    def delete(self, thread_id: str) -> None:
        with self._transaction(write=True) as database:
            database.execute("DELETE FROM threads WHERE id = ?", (thread_id,))

    def surplus(self, owner: str, most: int, most_bytes: int, with_analyses: bool) -> list[str]:
        """The owner's oldest threads that nobody asked to keep, beyond the bounds. The newest is never one.

        Threads with analyses are counted apart, because deleting their checkpoints is too slow for a quick question.
        """
        with self._transaction() as database:
            rows = database.execute(
                "SELECT id FROM (SELECT id, row_number() OVER newest AS place, sum(bytes) OVER newest AS total"
                " FROM threads WHERE owner = ? AND NOT kept AND (id IN (SELECT thread_id FROM analyses)) = ?"
                " WINDOW newest AS (ORDER BY updated DESC, rowid DESC))"
                " WHERE place > 1 AND (place > ? OR total > ?)",
                (owner, with_analyses, most, most_bytes),
            )
            return [row[0] for row in rows]

    @contextmanager
    def _transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._path.exists():
                self._path.touch(mode=0o600)
            with closing(sqlite3.connect(self._path, timeout=_SECONDS_TO_WAIT, isolation_level=None)) as database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > FORMAT_VERSION:
                    raise StorageError(
                        "analyst.threads_newer", path=str(self._path), found=version, known=FORMAT_VERSION
                    )
                if version == 0:
                    database.executescript(_TABLES)
                database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield database
                database.execute("COMMIT")
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except (OSError, sqlite3.DatabaseError) as error:
            raise StorageError("analyst.threads_unusable", path=str(self._path), reason=str(error)) from error


def _touch(database: sqlite3.Connection, thread_id: str, owner: str, dataset_id: str, title: str, keep: bool) -> None:
    database.execute(
        "INSERT INTO threads (id, owner, dataset_id, title, kept, created, updated)"
        " VALUES (:id, :owner, :dataset, :title, :keep, :now, :now)"
        " ON CONFLICT (id) DO UPDATE SET dataset_id = :dataset, kept = kept OR :keep, updated = :now",
        {
            "id": thread_id,
            "owner": owner,
            "dataset": dataset_id,
            "title": title[:_TITLE_LENGTH],
            "keep": keep,
            "now": time.time(),
        },
    )


def _thread(row: tuple[Any, ...]) -> Thread:
    thread_id, owner, dataset_id, title, kept, created, updated, turns = row
    first, last = (datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds") for moment in (created, updated))
    return Thread(thread_id, owner, dataset_id, title, bool(kept), first, last, turns)


def _turn(number: int, body: str) -> Turn:
    stored = json.loads(body)
    return Turn(stored["origin"], stored["reply"], stored["state"], number)
