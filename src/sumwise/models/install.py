"""Puts a model on the shelf, by download, conversion or both, once however many processes ask."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sumwise.errors import ModelError, StorageError
from sumwise.messages import text
from sumwise.models.convert import check_convertible, convert
from sumwise.models.hub import HubRefusedError, HubUnreachableError, Repository, cached_file, require_room
from sumwise.models.shelf import HubModel, Shelf, Source, pick_gguf
from sumwise.plan import Run

_NEEDED_TO_CONVERT = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_ALSO_READ = ("special_tokens_map.json", "chat_template.jinja")
_CONVERTED_SHARE = 0.55  # of the 16-bit weights' size


def install_either(wanted: HubModel, fallback: HubModel, shelf: Shelf, run: Run) -> tuple[HubModel, Path]:
    try:
        return wanted, install(wanted, shelf, run)
    except HubRefusedError:
        pass
    except HubUnreachableError:
        # A dropped line is no reason to start a larger download.
        if _cached_weights(fallback) is None:
            raise
    run.emit("notice", text("models.falling_back", run.language, wanted=str(wanted), name=str(fallback)))
    return fallback, install(fallback, shelf, run)


def install(source: Source, shelf: Shelf, run: Run) -> Path:
    place = shelf.place(source)
    try:
        shelf.folder.mkdir(parents=True, exist_ok=True)
        with _turn(place.with_name(f"{place.name}.lock"), str(source), run):
            if file := shelf.find(source):
                return file
            if isinstance(source, Path):
                file = _converted(source, place, str(source), run)
            else:
                file = _from_hub(source, place, run)
            shelf.record(source, file)
            return file
    except OSError as error:
        raise StorageError("models.folder_unwritable", path=str(shelf.folder), reason=error.strerror) from error


@contextmanager
def _turn(path: Path, name: str, run: Run) -> Iterator[None]:
    lock = FileLock(path)
    while not lock.is_locked:
        run.stop_if_cancelled()
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            run.progress(text("models.waiting_for_download", run.language, name=name), 0, None)
    try:
        yield
    finally:
        lock.release()


def _cached_weights(model: HubModel) -> Path | None:
    files = [cached_file(model.repo, name) for name in _NEEDED_TO_CONVERT]
    return files[0].parent if files[0] and all(files) and not model.variant else None


def _from_hub(model: HubModel, place: Path, run: Run) -> Path:
    if folder := _cached_weights(model):
        return _converted(folder, place, model.repo, run)
    repository = Repository(model.repo, run)
    if parts := pick_gguf(repository.files, model.variant):
        place.mkdir(exist_ok=True)
        cached = [file for part in parts if (file := cached_file(model.repo, part))]
        files = cached if len(cached) == len(parts) else [repository.download(part, place) for part in parts]
        return files[0]
    weights = [name for name in repository.files if name.startswith("model") and name.endswith(".safetensors")]
    if model.variant or not weights or "config.json" not in repository.files:
        raise ModelError("models.no_weights", name=str(model))
    downloads = place / "weights"
    downloads.mkdir(parents=True, exist_ok=True)
    check_convertible(json.loads(repository.download("config.json", downloads).read_bytes()), model.repo)
    for name in (*_ALSO_READ, *_NEEDED_TO_CONVERT, *weights):
        if name in repository.files:
            repository.download(name, downloads)
    file = _converted(downloads, place, model.repo, run)
    shutil.rmtree(downloads, ignore_errors=True)
    return file


def _converted(folder: Path, place: Path, name: str, run: Run) -> Path:
    size = sum(path.stat().st_size for path in folder.glob("*.safetensors"))
    if not size:
        raise ModelError("models.no_weights", name=name)
    place.mkdir(exist_ok=True)
    require_room(place, size * _CONVERTED_SHARE, name)
    convert(folder, place / "model.gguf", name, run)
    return place / "model.gguf"
