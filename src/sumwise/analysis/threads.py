"""Reads, lists and deletes the analyses in the checkpoint database."""

import base64
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from sumwise.analysis.checkpoints import STATE_VERSION, database_path, holding, is_thread_id, open_saver
from sumwise.analysis.outcome import analysis_of
from sumwise.errors import NotFoundError, StorageError
from sumwise.report.findings import Analysis
from sumwise.settings import Settings

MOST_HISTORY = 50


def load(thread_id: str, settings: Settings) -> Analysis:
    """The analysis as far as it has come."""
    return with_images(analysis_of(latest_values(thread_id, settings)))


def state(thread_id: str, settings: Settings) -> dict[str, Any]:
    """The `--json` object of the latest checkpoint, with where its data came from and what runs next."""
    checkpoint = _checkpoints(thread_id, settings, 1)[0]
    values = checkpoint["channel_values"]
    return {**with_images(analysis_of(values)).to_dict(), **_summary(checkpoint)}


def history(thread_id: str, settings: Settings) -> list[dict[str, Any]]:
    """The thread's checkpoints, newest first, without tables and charts."""
    brief = ("number", "question", "status", "answer", "confidence", "rows")
    return [
        {
            **_summary(checkpoint),
            "plan": checkpoint["channel_values"]["plan"],
            "results": [{key: found[key] for key in brief} for found in checkpoint["channel_values"]["results"]],
        }
        for checkpoint in _checkpoints(thread_id, settings, MOST_HISTORY)
    ]


def list_threads(settings: Settings) -> list[dict[str, Any]]:
    """Every analysis, the latest first."""
    if not database_path(settings).exists():
        return []
    with open_saver(settings) as saver:
        ids = saver.conn.execute("SELECT thread_id FROM checkpoints GROUP BY 1 ORDER BY max(checkpoint_id) DESC")
        found = [saver.get({"configurable": {"thread_id": thread_id}}) for (thread_id,) in ids.fetchall()]
    return [_summary(each) for each in found if each and each["channel_values"].get("version") == STATE_VERSION]


def delete(thread_id: str, settings: Settings) -> bool:
    """Remove an analysis with its tables and charts. False if there was none."""
    if not is_thread_id(thread_id) or not database_path(settings).exists():
        return False
    with holding(thread_id, settings) as folder, open_saver(settings) as saver:
        existed = saver.get({"configurable": {"thread_id": thread_id}}) is not None
        saver.delete_thread(thread_id)
    shutil.rmtree(folder, ignore_errors=True)
    return existed


def latest_values(thread_id: str, settings: Settings) -> dict[str, Any]:
    return dict(_checkpoints(thread_id, settings, 1)[0]["channel_values"])


def with_images(analysis: Analysis) -> Analysis:
    """Checkpoints hold only the path of a chart's image."""
    for chart in analysis.charts:
        if chart["file_path"]:
            with suppress(FileNotFoundError):
                chart["image_base64"] = base64.b64encode(Path(chart["file_path"]).read_bytes()).decode()
    return analysis


def _checkpoints(thread_id: str, settings: Settings, limit: int) -> list[Any]:
    found = []
    if is_thread_id(thread_id) and database_path(settings).exists():
        with open_saver(settings) as saver:
            saved = saver.list({"configurable": {"thread_id": thread_id}}, limit=limit)
            # The very first checkpoint holds only the graph's input.
            found = [each.checkpoint for each in saved if "version" in each.checkpoint["channel_values"]]
    if not found:
        raise NotFoundError("analysis.no_thread", id=thread_id)
    if (version := found[0]["channel_values"]["version"]) > STATE_VERSION:
        raise StorageError("analysis.thread_newer", id=thread_id, found=version, known=STATE_VERSION)
    return found


def _summary(checkpoint: Any) -> dict[str, Any]:
    values = checkpoint["channel_values"]
    shown = ("thread_id", "question", "dataset_id", "sources", "owner", "today", "run_status")
    return {
        **{key: values[key] for key in shown},
        "checkpoint_id": checkpoint["id"],
        "updated": checkpoint["ts"],
        "next": [values["next"]] if values["next"] else [],
    }
