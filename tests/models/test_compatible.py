import pytest
from support.http_server import Response
from support.scripted import ScriptedServer, completion

from sumwise.errors import InputError, ModelError
from sumwise.models.base import CutOffError, OffGrammarError, Request
from sumwise.models.choose import choose_model
from sumwise.models.grammar import Choice
from sumwise.plan import Run
from sumwise.settings import Settings

KEY = "key-of-this-test"
MESSAGES = [{"role": "user", "content": "How many?"}]
REQUEST = Request(MESSAGES)


def refusal(status, message="no"):
    return Response({"error": {"message": message}}, status)


@pytest.fixture
def server(serve, monkeypatch):
    server = serve(lambda _: server.replies.pop(0))
    for provider in ("DEEPSEEK", "OPENAI"):
        monkeypatch.setenv(f"{provider}_BASE_URL", f"{server.address}/v1/")
        monkeypatch.setenv(f"{provider}_API_KEY", KEY)
    return server


def ask(request=REQUEST, model="deepseek", **settings):
    return choose_model(Settings.load(model=model, **settings), Run()).complete(request, Run()).text


def test_deepseek_is_sent_the_prompt_and_nothing_else(server):
    server.replies = [completion("2")]
    assert ask(Request(MESSAGES, max_tokens=9)) == "2"
    (call,) = server.calls
    assert (call.path, call.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert call.body == {
        "model": "deepseek-v4-flash",
        "messages": MESSAGES,
        "stream": False,
        "temperature": 0,
        "max_tokens": 9,
        "thinking": {"type": "disabled"},
    }


@pytest.mark.parametrize(
    ("written", "meant"), [("**2**.", "2"), ("2. the second", "2"), ("```sql\nb = 'x';\n```", "b = 'x'")]
)
def test_choices_are_listed_since_no_grammar_is_sent(server, written, meant):
    server.replies = [completion(written)]
    assert ask(Request(MESSAGES, Choice("1", "2", "b = 'x'"))) == meant
    assert server.calls[0].body["messages"][0]["content"].endswith("\n1\n2\nb = 'x'")
    assert "response_format" not in server.calls[0].body


def test_the_name_comes_from_the_settings_and_others_get_no_deepseek_field(server, monkeypatch):
    monkeypatch.setenv("DEEPSEEK_MODEL", "next")
    server.replies = [completion("a")] * 2
    ask(), ask(model="openai/owner/name")
    assert [(call.body["model"], "thinking" in call.body) for call in server.calls] == [
        ("next", True),
        ("owner/name", False),
    ]


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_passing_failure_is_tried_again(server, status):
    server.replies = [refusal(status), refusal(status), completion("a")]
    assert ask() == "a"


@pytest.mark.parametrize(
    ("status", "said", "calls"),
    [
        (400, "failed: bad \\*\\*\\*", 1),
        (401, "DEEPSEEK_API_KEY", 1),
        (402, "no balance", 1),
        (404, "does not know the model", 1),
        (422, "failed: bad", 1),
        (307, "DEEPSEEK_BASE_URL", 1),
        (429, "too busy", 4),
    ],
)
def test_a_refusal_is_explained_without_the_key(server, status, said, calls):
    server.replies = [refusal(status, f"bad {KEY}")] * 4
    with pytest.raises(ModelError, match=said) as caught:
        ask()
    assert KEY not in str(caught.value)
    assert len(server.calls) == calls


def test_a_wait_beyond_the_deadline_is_not_begun(server):
    server.replies = [Response({}, 429, {"Retry-After": 3600})]
    with pytest.raises(ModelError, match="too busy"):
        ask()


def test_keep_alive_lines_are_skipped_but_do_not_extend_the_deadline(server):
    def blank_lines():
        while not server.closing.wait(0.01):
            yield b"\n"

    server.replies = [Response([b"\n", b"\r\n", completion("a").body]), Response(blank_lines())]
    assert ask() == "a"
    with pytest.raises(ModelError, match="did not finish within"):
        ask(model_timeout_seconds=0.2)


@pytest.mark.parametrize(
    ("response", "error", "said"),
    [
        (completion("   "), ModelError, "empty reply"),
        (completion("SELECT a,", "length"), CutOffError, "cut off"),
        (completion("maybe"), OffGrammarError, "not in the form"),
        (Response({"choices": []}), ModelError, "not the model server"),
        (refusal(200, "overloaded"), ModelError, "overloaded"),
        (refusal(400, "maximum context length is 9"), ModelError, "do not fit"),
    ],
)
def test_an_unusable_reply_is_an_error(server, response, error, said):
    server.replies = [response]
    with pytest.raises(error, match=said):
        ask(Request(MESSAGES, Choice("yes", "no")))


def test_a_model_that_thinks_gets_room_and_its_thoughts_are_dropped(server):
    server.replies = [completion("<think>First", "length"), completion("<think>a; b</think>\nSELECT 1; more")]
    assert ask(Request(MESSAGES, stop=(";",)), "openai/reasoner") == "SELECT 1"
    first, second = (call.body for call in server.calls)
    assert second["max_tokens"] > first["max_tokens"]
    assert "stop" not in second


def test_a_field_that_the_server_refuses_is_left_out(server):
    server.replies = [refusal(400, "Unsupported parameter: 'max_tokens'"), completion("a")]
    assert ask(model="openai/reasoner") == "a"
    assert server.calls[-1].body["max_completion_tokens"] == 200


def test_missing_or_mangled_settings_are_named(monkeypatch):
    with pytest.raises(ModelError, match="needs DEEPSEEK_API_KEY"):
        ask()
    with pytest.raises(InputError, match="DEEPSEEK_API_KEY"):
        ask(deepseek_api_key="abc\ndef")
    with pytest.raises(ModelError, match="cannot be reached"):
        ask(deepseek_api_key=KEY)
    monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(ModelError, match="needs OPENAI_BASE_URL"):
        ask(model="openai/any")


def test_a_proxy_carries_remote_calls_but_never_local_ones(server, serve, monkeypatch):
    proxy = serve(lambda _: completion("by proxy"))
    server.replies = [completion("direct")]
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", proxy.address)
    assert ask() == "direct"
    assert ask(deepseek_base_url="http://model.invalid/v1") == "by proxy"
    assert [call.path for call in proxy.calls] == ["http://model.invalid/v1/chat/completions"]


def test_the_reply_cache_asks_each_prompt_once(tmp_path):
    with ScriptedServer(["first", "second"]) as server:
        settings = {"openai_base_url": server.address, "reply_cache": str(tmp_path)}
        requests = (REQUEST, Request(MESSAGES, max_tokens=5), REQUEST)
        assert [ask(request, "openai/any", **settings) for request in requests] == ["first", "second", "first"]
