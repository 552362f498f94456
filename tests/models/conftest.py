from contextlib import ExitStack

import pytest
from support.http_server import LoopbackServer, Response
from support.tiny_model import tiny_model_files

from sumwise.models import transport
from sumwise.models.resident import unload_all
from sumwise.plan import Run


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(transport, "RETRY_PAUSES", (0.01, 0.01, 0.01))


@pytest.fixture(autouse=True)
def no_process_left(isolated_home):
    yield
    unload_all(isolated_home / "models", Run())


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda respond: stack.enter_context(LoopbackServer(respond))


@pytest.fixture
def ollama(serve, monkeypatch):
    """An Ollama that has the models in `installed`, and answers each chat with the next of `replies`."""

    def respond(call):
        if call.path != "/api/tags":
            return server.replies.pop(0)
        return Response({"models": server.installed})

    server = serve(respond)
    server.installed = [{"name": "qwen2.5-coder:7b", "details": {"parameter_size": "7.6B"}}]
    server.replies = []
    monkeypatch.setenv("OLLAMA_BASE_URL", server.address)
    return server


@pytest.fixture
def tiny_folder(tmp_path):
    folder = tmp_path / "tiny 模型"
    folder.mkdir()
    for name, content in tiny_model_files().items():
        (folder / name).write_bytes(content)
    return folder
