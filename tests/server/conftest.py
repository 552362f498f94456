import threading

import pytest
from support.served import starter


@pytest.fixture
def serve(tmp_path_factory):
    with starter(tmp_path_factory) as start:
        yield start


@pytest.fixture(scope="module")
def serve_for_module(tmp_path_factory):
    with starter(tmp_path_factory) as start:
        yield start


@pytest.fixture(scope="module")
def served(serve_for_module):
    return serve_for_module(upload_mb=1, upload_files=3)


@pytest.fixture(scope="module")
def client(served):
    return served.client()


@pytest.fixture(scope="module")
def sales(client):
    """The id of a dataset that no test changes."""
    return client.add()


@pytest.fixture(scope="session")
def refusal():
    """Checks that a reply is an error of the one shape, and gives its code."""

    def check(reply, status):
        assert reply.status_code == status, reply.text
        body = reply.json()
        assert body.keys() == {"status", "detail", "error", "request_id"}
        assert body["status"] == "failed" and body["detail"] and body["request_id"] == reply.headers["x-request-id"]
        return body["error"]["code"]

    return check


@pytest.fixture
def slow_model():
    """Makes a server's model hold every reply until the test ends, or until the event that it gives is set."""
    release = threading.Event()

    def hold(served):
        def reply(_):
            release.wait(60)
            return "SELECT SUM(revenue) FROM sales"

        served.model.replies += [reply] * 20
        return release

    yield hold
    release.set()
