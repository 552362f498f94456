"""Routes that add, describe, change and delete datasets."""

from io import BytesIO
from typing import Annotated, BinaryIO

from fastapi import APIRouter, Form, Query, UploadFile
from pydantic import ValidationError

from sumwise.analyst import Analyst
from sumwise.errors import InputError, LimitError
from sumwise.messages import text
from sumwise.server import bodies, files, views
from sumwise.server.errors import ShapeError
from sumwise.server.replies import Reply, Visitor
from sumwise.server.service import Visit
from sumwise.server.views import Json

router = APIRouter(prefix="/api/datasets", tags=["Datasets"])

Uploads = list[tuple[str, BinaryIO]]


@router.post("/upload")
async def upload(
    visit: Visitor, file: list[UploadFile], name: Annotated[str, Form()] = "", reading: Annotated[str, Form()] = "{}"
) -> Reply:
    """Store one or more files as a dataset. `reading` is JSON text that corrects how they are read."""
    try:
        options = bodies.Reading.model_validate_json(reading)
    except ValidationError as error:
        raise ShapeError.of(error.errors(), "reading") from None
    return _added(visit, _uploads(visit, file), name, options.model_dump(exclude_none=True))


@router.post("/paste")
async def paste(visit: Visitor, body: bodies.Paste) -> Reply:
    """Store cells that were copied from a spreadsheet."""
    if not body.text.strip():
        raise InputError("server.nothing_pasted")
    file_name = files.safe_name(body.name.strip() or text("server.pasted", visit.language), ".tsv")
    reading = {"encoding": "utf-8", "separator": "\t" if "\t" in body.text else None}
    return _added(visit, [(file_name, BytesIO(body.text.encode()))], body.name, reading)


@router.post("/example")
async def example(visit: Visitor) -> Reply:
    """Store the example orders, in the request's language."""
    content = BytesIO(files.example_file(visit.language).read_bytes())
    file_name, name = text("server.example_file", visit.language), text("server.example_name", visit.language)
    return _added(visit, [(file_name, content)], name, None)


@router.get("")
async def list_datasets(visit: Visitor) -> Reply:
    """Your datasets, and those that are shared with everyone."""
    return Reply(visit.start(visit.service.lookups, lambda analyst: views.listing(analyst, visit.owner)))


@router.get("/{dataset_id}")
async def overview(visit: Visitor, dataset_id: str) -> Reply:
    """The tables, their profile, and how each file was read."""

    def work(analyst: Analyst) -> Json:
        described = analyst.inspect(dataset_id)
        return views.overview(described, visit.owner in (None, analyst.store.info(dataset_id).owner))

    return Reply(visit.start(visit.service.lookups, work))


@router.get("/{dataset_id}/schema")
async def schema(visit: Visitor, dataset_id: str) -> Reply:
    """Columns, types and relationships."""
    return Reply(visit.start(visit.service.lookups, lambda analyst: views.schema(analyst.inspect(dataset_id))))


@router.get("/{dataset_id}/preview")
async def preview(
    visit: Visitor, dataset_id: str, table: str | None = None, limit: Annotated[int, Query(ge=0)] = views.PREVIEW_ROWS
) -> Reply:
    """At most five rows of the first table, or of the one named."""

    def work(analyst: Analyst) -> Json:
        return views.preview(analyst.inspect(dataset_id), table, limit)

    return Reply(visit.start(visit.service.lookups, work))


@router.post("/{dataset_id}/files")
async def add_files(
    visit: Visitor,
    dataset_id: str,
    file: list[UploadFile],
    table: Annotated[str, Form()] = "",
    replace: Annotated[bool, Form()] = False,
) -> Reply:
    """Add next month's file, or replace a table."""
    uploads = _uploads(visit, file)

    def work(analyst: Analyst) -> Json:
        with files.received(uploads, visit.service.home) as paths:
            return views.overview(analyst.datasets.extend(dataset_id, *paths, table=table or None, replace=replace))

    return Reply(visit.start(visit.service.files, work, "add_files", dataset_id=dataset_id, files=_names(uploads)))


@router.post("/{dataset_id}/reread")
async def reread(visit: Visitor, dataset_id: str, body: bodies.Reread) -> Reply:
    """Read the dataset's files again, with corrections."""

    def work(analyst: Analyst) -> Json:
        reading = body.reading.model_dump(exclude_none=True)
        return views.overview(analyst.datasets.reread(dataset_id, reading, file=body.file))

    return Reply(visit.start(visit.service.files, work, "reread", dataset_id=dataset_id))


@router.post("/{dataset_id}/refresh")
async def refresh(visit: Visitor, dataset_id: str) -> Reply:
    """Profile a database again, under the same list of what may be seen."""

    def work(analyst: Analyst) -> Json:
        # For files it would take in whatever has since appeared in the operator's folders.
        if not analyst.inspect(dataset_id)["database"]:
            raise InputError("server.not_a_database")
        return views.overview(analyst.datasets.refresh(dataset_id))

    return Reply(visit.start(visit.service.files, work, "refresh", dataset_id=dataset_id))


@router.get("/{dataset_id}/suggestions")
async def suggestions(visit: Visitor, dataset_id: str) -> Reply:
    """Questions that this data can answer."""
    return Reply(visit.start(visit.service.queries, lambda analyst: {"questions": analyst.suggest(dataset_id)}))


@router.get("/{dataset_id}/glossary")
async def glossary(visit: Visitor, dataset_id: str) -> Reply:
    """The glossary's text, or a commented one to start from."""
    return Reply(visit.start(visit.service.lookups, lambda analyst: {"text": analyst.datasets.glossary(dataset_id)}))


@router.put("/{dataset_id}/glossary")
async def save_glossary(visit: Visitor, dataset_id: str, body: bodies.Glossary) -> Reply:
    """Check a glossary against the data, and save it."""

    def work(analyst: Analyst) -> Json:
        analyst.datasets.save_glossary(body.text, dataset_id)
        return {"text": body.text}

    return Reply(visit.start(visit.service.queries, work, "save_glossary", dataset_id=dataset_id))


@router.delete("/{dataset_id}")
async def delete_dataset(visit: Visitor, dataset_id: str) -> Reply:
    """Delete the dataset, and your conversations about it."""

    def work(analyst: Analyst) -> Json:
        analyst.datasets.remove(dataset_id)
        return {"deleted": dataset_id}

    return Reply(visit.start(visit.service.queries, work, "delete_dataset", dataset_id=dataset_id))


def _uploads(visit: Visit, given: list[UploadFile]) -> Uploads:
    if len(given) > (most := visit.service.options.upload_files):
        raise LimitError("server.too_many_files", most=most)
    return [(each.filename or "", each.file) for each in given]


def _names(uploads: Uploads) -> list[str]:
    return [name[:200] for name, _ in uploads]


def _added(visit: Visit, uploads: Uploads, name: str, reading: Json | None) -> Reply:
    def work(analyst: Analyst) -> Json:
        with files.received(uploads, visit.service.home) as paths:
            return views.overview(analyst.datasets.add(*paths, name=name, reading=reading))

    return Reply(visit.start(visit.service.files, work, "add_dataset", files=_names(uploads)))
