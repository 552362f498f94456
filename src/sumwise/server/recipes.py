"""The recipes that are saved on the server, one file each."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sumwise.datasets import disk
from sumwise.errors import NotFoundError

_ID = re.compile(r"recipe_[0-9a-f]{12}")


class RecipeBook:
    """One owner's recipes, or with an `owner` of None everyone's."""

    def __init__(self, home: Path, owner: str | None) -> None:
        self._folder, self._owner = home / "recipes", owner

    def add(self, name: str, recipe: Any) -> dict[str, Any]:
        recipe_id, now = f"recipe_{os.urandom(6).hex()}", datetime.now(UTC).isoformat(timespec="milliseconds")
        record = {"id": recipe_id, "name": name, "created": now, "owner": self._owner or "", "recipe": recipe}
        with disk.storage_errors(self._folder):
            disk.write_record(self._path(recipe_id), record)
        return _entry(record)

    def entries(self) -> list[dict[str, Any]]:
        """Newest first."""
        with disk.storage_errors(self._folder):
            records = filter(None, (self._read(path.stem) for path in disk.entries(self._folder)))
            return sorted(map(_entry, records), key=lambda entry: entry["created"], reverse=True)

    def get(self, recipe_id: str) -> dict[str, Any]:
        if not (record := self._read(recipe_id)):
            raise NotFoundError("server.no_recipe", id=recipe_id[:80])
        return {**_entry(record), "recipe": record["recipe"]}

    def remove(self, recipe_id: str) -> None:
        with disk.storage_errors(self._folder):
            self._path(self.get(recipe_id)["id"]).unlink(missing_ok=True)

    def _read(self, recipe_id: str) -> dict[str, Any] | None:
        record = disk.read_record(self._path(recipe_id)) if _ID.fullmatch(recipe_id) else None
        return record if record and self._owner in (None, record["owner"]) else None

    def _path(self, recipe_id: str) -> Path:
        return self._folder / f"{recipe_id}.json"


def _entry(record: dict[str, Any]) -> dict[str, Any]:
    return {key: record[key] for key in ("id", "name", "created")}
