"""What all requests share, and one request's view of it."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sumwise.analyst import Analyst, Result
from sumwise.errors import SumwiseError
from sumwise.messages import Language
from sumwise.server.jobs import Job, Lane
from sumwise.server.keeper import ModelKeeper
from sumwise.server.logs import AuditLog
from sumwise.server.settings import ServerSettings

Work = Callable[[Analyst], Any]

_MOST_WAITING = 256


class Service:
    def __init__(self, analyst: Analyst, folder: Path | None = None) -> None:
        self.analyst, self.folder, self.home = analyst, folder, analyst.settings.home
        self.options = analyst.settings.group(ServerSettings)
        self.keeper = ModelKeeper(analyst)
        self.audit = AuditLog(self.home)
        self.questions = Lane(self.options.concurrent_questions, self.options.queue_length, "server.waiting_for_model")
        self.files = Lane(min(os.cpu_count() or 2, 4), _MOST_WAITING)  # imports, exports and recipes
        self.queries = Lane(8, _MOST_WAITING)
        self.lookups = Lane(8, _MOST_WAITING)
        self._lanes = (self.questions, self.files, self.queries, self.lookups)

    def stop(self) -> None:
        """Cancels all work, without waiting for it to end."""
        self.keeper.stop()
        for lane in self._lanes:
            lane.stop()

    def close(self) -> None:
        self.stop()
        for lane in self._lanes:
            lane.join()


@dataclass
class Visit:
    """One HTTP request or MCP call."""

    service: Service
    language: Language
    owner: str | None = None
    via: str = "http"
    wants_events: bool = True
    request_id: str = field(default_factory=lambda: os.urandom(8).hex())
    error_code: str = ""  # for the request's line in the log

    def start(self, lane: Lane, work: Work, action: str = "", keep: bool = False, **audited: Any) -> Job:
        """Queues `work`, which gets an Analyst that sees only what this visitor may. An `action` is audited."""

        def run(job: Job) -> Any:
            analyst = self.service.analyst.using(
                owner=self.owner,
                stored_only=True,
                usual_language=self.language,
                on_event=job.emit if self.wants_events else None,
                cancel=job.cancel,
                keep_threads=keep,
            )
            ending: dict[str, Any] = {"outcome": "server.bug"}
            try:
                outcome = work(analyst)
                outcome = outcome.to_dict() if isinstance(outcome, Result) else outcome
                ending = _what_ran(outcome if isinstance(outcome, dict) else {}, action)
            except SumwiseError as error:
                ending = {"outcome": error.message.key}
                raise
            finally:
                if action:
                    who = {"request_id": self.request_id, "owner": self.owner, "via": self.via}
                    self.service.audit.write({**who, "action": action, **audited, **ending})
            return outcome

        job = Job(run, self.language)
        lane.submit(job)
        return job


def _what_ran(reply: dict[str, Any], action: str) -> dict[str, Any]:
    ran = {key: reply[key] for key in ("dataset_id", "thread_id") if reply.get(key)}
    # The SQL for the rows behind a point quotes a row of a result; that of a query is in the entry already.
    if reply.get("steps") and action not in ("rows", "query"):
        ran["steps"] = [{step["kind"]: step["tool"] or step["code"]} for step in reply["steps"]]
    return {**ran, "outcome": reply.get("status", "done")}
