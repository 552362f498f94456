import asyncio
import os
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from support.served import LARGE_MODEL, MODEL

MODES = ["auto", "legacy"]  # the newest protocol, and that of clients which begin with a handshake


@asynccontextmanager
async def over_http(served, owner=None, mode="auto"):
    headers = {"Authorization": f"Bearer {served.tokens[owner]}"} if owner else {}
    async with (
        httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
        Client(streamable_http_client(f"{served.address}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def call_every_tool(connection, dataset_id):
    async with connection as client:
        uncalled = {tool.name for tool in (await client.list_tools()).tools}

        async def call(name, **arguments):
            uncalled.discard(name)
            result = await client.call_tool(name, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        on = {"dataset_id": dataset_id}
        assert dataset_id in [each["id"] for each in (await call("list_datasets"))["datasets"]]
        assert (await call("get_dataset_schema", **on))["columns"][1]["kind"] == "number"
        assert (await call("get_dataset_profile", **on))["tables"][0]["columns"][1]["sum"] == 28
        assert [len((await call("preview_dataset", **on, limit=limit))["rows"]) for limit in (2, 50)] == [2, 5]
        total = await call("execute_readonly_sql", **on, sql=f"SELECT SUM(revenue) FROM {dataset_id}")
        assert total["table"]["rows"] == [[28]]
        answer = await call("ask_question", **on, question="total revenue")
        follow_up = await call("ask_question", **on, question="only 华东", thread_id=answer["thread_id"])
        assert (answer["table"]["rows"], follow_up["table"]["rows"]) == ([[28]], [[16]])
        assert not uncalled

        refused = await client.call_tool("execute_readonly_sql", {**on, "sql": "DROP TABLE sales"})
        assert refused.is_error and "SELECT" in refused.content[0].text
        assert (await client.call_tool("get_dataset_schema", {"dataset_id": __file__})).is_error


@pytest.fixture(scope="module")
def dataset_id(client):
    return client.add("region,revenue\n" + "".join(f"{'华东' if n % 2 else '华南'},{n}\n" for n in range(1, 8)))


@pytest.mark.parametrize("mode", MODES)
def test_every_tool_over_http(served, dataset_id, mode):
    asyncio.run(call_every_tool(over_http(served, mode=mode), dataset_id))


def test_every_tool_over_stdio(served, dataset_id):
    environment = {**os.environ, **served.model.environment, "SUMWISE_MODEL": MODEL, "SUMWISE_HOME": str(served.home)}
    command = StdioServerParameters(command=sys.executable, args=["-m", "sumwise", "mcp"], env=environment)
    asyncio.run(call_every_tool(Client(command), dataset_id))
    assert served.audit()[-1]["via"] == "mcp"


@pytest.mark.parametrize("mode", MODES)
def test_owners_see_only_their_own(serve, mode):
    served = serve(tokens=True)
    hers = served.client("ana").add()
    calls = {
        **{name: {} for name in ("get_dataset_schema", "get_dataset_profile", "preview_dataset")},
        "execute_readonly_sql": {"sql": "SELECT * FROM sales"},
        "ask_question": {"question": "total revenue"},
    }

    async def look(owner):
        async with over_http(served, owner, mode) as client:
            listed = (await client.call_tool("list_datasets")).structured_content["datasets"]
            results = [await client.call_tool(name, {"dataset_id": hers, **more}) for name, more in calls.items()]
            return [each["id"] for each in listed], {result.is_error for result in results}

    assert asyncio.run(look("ana")) == ([hers], {False})
    assert asyncio.run(look("bo")) == ([], {True})
    assert [entry["owner"] for entry in served.audit() if entry["via"] == "mcp"] == ["ana", "ana", "bo", "bo"]


@pytest.mark.parametrize("mode", MODES)
def test_a_client_that_leaves_cancels_its_question(serve, slow_model, mode):
    served = serve(model_name=LARGE_MODEL)
    slow_model(served)
    arguments = {"dataset_id": served.client().add(), "question": "what is the zorblat of frumious revenue"}

    async def ask_and_leave():
        async with over_http(served, mode=mode) as client:
            asking = asyncio.create_task(client.call_tool("ask_question", arguments))
            await asyncio.to_thread(served.wait_until, lambda: served.model.requests)
            asking.cancel()

    asyncio.run(ask_and_leave())
    served.wait_until(lambda: served.audit()[-1]["outcome"] == "common.cancelled")
