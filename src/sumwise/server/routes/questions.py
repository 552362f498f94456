"""Routes that run queries, questions and analyses."""

from fastapi import APIRouter

from sumwise.analyst import Analyst, Result
from sumwise.server import bodies, files, views
from sumwise.server.replies import Reply, Visitor
from sumwise.server.views import Json

router = APIRouter(tags=["Questions"])


@router.post("/api/query")
async def query(visit: Visitor, body: bodies.Query) -> Reply:
    """One read-only query, and at most 1,000 rows. The dataset's id works as the name of its first table."""

    def work(analyst: Analyst) -> Result:
        return analyst.sql(body.sql, body.dataset_id, question=body.question, thread=body.thread_id)

    return Reply(visit.start(visit.service.queries, work, "query", dataset_id=body.dataset_id, sql=body.sql))


@router.post("/api/agent/query")
async def ask(visit: Visitor, body: bodies.Question) -> Reply:
    """One question, answered. With `thread_id` it is a follow-up."""

    def work(analyst: Analyst) -> Result:
        return analyst.ask(body.question, body.dataset_id, mode=body.mode, thread=body.thread_id, today=body.today)

    asked = {"dataset_id": body.dataset_id, "question": body.question}
    return Reply(visit.start(visit.service.questions, work, "ask", body.keep, **asked))


@router.post("/api/agent/analyze")
async def analyze(visit: Visitor, body: bodies.Analysis) -> Reply:
    """Several steps, charts and a report. With `review` it stops at the plan."""

    def work(analyst: Analyst) -> Result:
        return analyst.analyze(
            body.question, body.dataset_id, review=body.review, thread=body.thread_id, today=body.today
        )

    asked = {"dataset_id": body.dataset_id, "question": body.question}
    return Reply(visit.start(visit.service.questions, work, "analyze", body.keep, **asked))


@router.post("/api/agent/analyze/{thread_id}/resume")
async def resume(visit: Visitor, thread_id: str, body: bodies.Resumption | None = None) -> Reply:
    """Approve or replace a plan under review, or go on with an analysis that was stopped."""

    def work(analyst: Analyst) -> Result:
        return analyst.resume(thread_id, plan=body.plan if body else None)

    return Reply(visit.start(visit.service.questions, work, "resume", thread_id=thread_id))


@router.get("/api/agent/analyze/{thread_id}/state")
async def state(visit: Visitor, thread_id: str) -> Reply:
    """The latest checkpoint."""
    return Reply(visit.start(visit.service.lookups, lambda analyst: analyst.threads.state(thread_id)))


@router.get("/api/agent/analyze/{thread_id}/history")
async def history(visit: Visitor, thread_id: str) -> Reply:
    """At most 50 checkpoints, newest first."""

    def work(analyst: Analyst) -> Json:
        return {"thread_id": thread_id, "history": analyst.threads.history(thread_id)}

    return Reply(visit.start(visit.service.lookups, work))


@router.post("/analyze")
async def instruct(visit: Visitor, body: bodies.Instruction) -> Reply:
    """Carry out an instruction on files under the served folder. `plan` is an action list for `sumwise run`."""
    folder = visit.service.folder
    paths = [files.served_file(name, folder, visit.service.home) for name in body.files]

    def work(analyst: Analyst) -> Json:
        from sumwise.analysis.service import action_list

        result = analyst.using(stored_only=False).ask(body.instruction, *paths, mode="tools")
        table = result.table
        head = [dict(zip(table.columns, row, strict=True)) for row in table.rows[: views.PREVIEW_ROWS]]
        shape = result.to_pandas().shape if table.truncated else (len(table.rows), len(table.columns))
        with analyst.store.open(paths, analyst.new_run(), None) as dataset:
            plan = action_list(result.raw, dataset, folder) if result.status == "answered" else []
        return {
            **result.to_dict(),
            "plan": plan,
            "result": {"head": head, "shape": shape},
            "explanation": result.explanation or result.answer,
        }

    return Reply(visit.start(visit.service.questions, work, "ask", question=body.instruction, files=body.files))
