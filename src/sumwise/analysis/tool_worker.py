"""The worker in which tools run. This module imports little, so that a command can start it before all else."""

from typing import Any

from sumwise.sandbox.settings import WorkerSettings
from sumwise.sandbox.worker import Worker
from sumwise.settings import Settings

TOOL_MODULE = "sumwise.tools.execute"


def tool_worker(settings: Settings, plan: Any = None) -> Worker:
    """For an action list that will need it, it starts at once: it imports pandas while the caller reads the files."""
    chosen = settings.group(WorkerSettings)
    worker = Worker(chosen.limits, place=chosen.work_folder, preload=[TOOL_MODULE])
    tools = [action.get("tool") for action in plan if isinstance(action, dict)] if isinstance(plan, list) else []
    if any(isinstance(tool, str) and not tool.startswith("load_") for tool in tools):
        worker.start()
    return worker
