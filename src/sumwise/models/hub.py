"""Downloads from the model hub so that an interrupted download goes on where it stopped.

The hub's own client discards a partial file when its process ends, which a 1 GB model on a slow line cannot afford.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import huggingface_hub as client
from huggingface_hub import constants, errors
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status

from sumwise.errors import ModelError, StorageError
from sumwise.messages import text
from sumwise.plan import Run

_ANSWER_SECONDS = 20
_CHUNK_BYTES = 2**18
_REPORT_EVERY_BYTES = 2**22


class HubRefusedError(ModelError):
    """The hub answered, and will not give the model."""


class HubUnreachableError(ModelError):
    """The hub did not answer, or stopped answering."""


def cached_file(repo: str, name: str) -> Path | None:
    """A file that another program has already put in the hub's cache."""
    found = client.try_to_load_from_cache(repo, name)
    return Path(found) if isinstance(found, str) else None


def require_room(folder: Path, size: float, name: str) -> None:
    if (free := shutil.disk_usage(folder).free) < size:
        raise StorageError("models.no_room", name=name, path=str(folder), needed=size / 1e9, free=free / 1e9)


class Repository:
    def __init__(self, repo: str, run: Run) -> None:
        self._repo, self._run = repo, run
        self._address = (os.environ.get("HF_ENDPOINT") or constants.ENDPOINT).rstrip("/")
        with self._failures_explained():
            info = client.HfApi(self._address).model_info(repo, timeout=_ANSWER_SECONDS)
        self._revision = info.sha
        self.files = [sibling.rfilename for sibling in info.siblings or ()]

    def download(self, name: str, folder: Path) -> Path:
        target = folder / re.split(r"[/\\:]", name)[-1]
        if target.exists():
            return target
        url = client.hf_hub_url(self._repo, name, revision=self._revision, endpoint=self._address)
        with self._failures_explained():
            about = client.get_hf_file_metadata(url, timeout=_ANSWER_SECONDS, endpoint=self._address)
        # Named for the content, so that parts of two versions are never joined.
        partial = folder / f"{target.name}.{hashlib.sha256(str(about.etag).encode()).hexdigest()[:12]}.partial"
        partial.touch()
        require_room(folder, (about.size or 0) - partial.stat().st_size, self._repo)
        while about.size is None or partial.stat().st_size < about.size:
            before = partial.stat().st_size
            try:
                self._continue(url, partial, about.size)
                break
            except HubUnreachableError:
                if partial.stat().st_size <= before:
                    raise
        if about.size not in (None, partial.stat().st_size) or not _has_checksum(partial, about.etag or ""):
            partial.unlink()
            raise ModelError("models.download_damaged", name=self._repo)
        return partial.replace(target)

    def _continue(self, url: str, partial: Path, size: int | None) -> None:
        label = text("models.downloading", self._run.language, name=self._repo)
        with partial.open("r+b") as file:
            reported = -_REPORT_EVERY_BYTES
            for offset, chunk in self._chunks(url, partial.stat().st_size):
                file.seek(offset)
                file.write(chunk)
                done = offset + len(chunk)
                if (size or 0) > _CHUNK_BYTES and (done - reported >= _REPORT_EVERY_BYTES or done == size):
                    reported = done
                    self._run.progress(label, done, size)
                self._run.stop_if_cancelled()

    def _chunks(self, url: str, offset: int) -> Iterator[tuple[int, bytes]]:
        headers = (
            build_hf_headers() | {"Accept-Encoding": "identity"} | ({"Range": f"bytes={offset}-"} if offset else {})
        )
        timeout = max(constants.HF_HUB_DOWNLOAD_TIMEOUT, _ANSWER_SECONDS)
        with (
            self._failures_explained(),
            client.get_session().stream("GET", url, headers=headers, timeout=timeout, follow_redirects=True) as reply,
        ):
            hf_raise_for_status(reply)
            offset = offset if reply.status_code == 206 else 0  # a mirror may ignore the range
            for chunk in reply.iter_bytes(_CHUNK_BYTES):
                yield offset, chunk
                offset += len(chunk)

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        about = {"address": re.sub(r"//[^/]*@", "//", self._address), "name": self._repo}
        try:
            yield
        except errors.HFValidationError as error:
            raise ModelError("models.no_such_path", path=self._repo) from error
        except errors.HfHubHTTPError as error:
            status = error.response.status_code
            if 400 <= status < 500 and status not in (408, 429):
                raise HubRefusedError("models.hub_refused", reason=f"HTTP {status}", **about) from error
            raise HubUnreachableError("models.hub_unreachable", reason=f"HTTP {status}", **about) from error
        except (errors.HTTPError, OSError, ValueError) as error:  # ValueError: a login page in place of JSON
            reason = str(error).partition("\n")[0] or type(error).__name__
            raise HubUnreachableError("models.hub_unreachable", reason=reason, **about) from error


def _has_checksum(file: Path, etag: str) -> bool:
    """The hub's tag for a large file is its SHA-256."""
    if not re.fullmatch(r"[0-9a-f]{64}", etag):
        return True
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == etag
