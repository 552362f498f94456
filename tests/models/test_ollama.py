import math
import threading

import pytest
from support.http_server import Response

from sumwise.errors import CancelledError, InputError, ModelError
from sumwise.models.base import CutOffError, OffGrammarError, PromptTooLongError, Request
from sumwise.models.choose import choose_model
from sumwise.models.grammar import Chars, Choice, Seq
from sumwise.models.ollama import ollama_endpoint
from sumwise.models.settings import ModelSettings
from sumwise.plan import Run
from sumwise.settings import Settings

MESSAGES = [{"role": "user", "content": "各地区的销售额"}]
DONE = {"message": {"content": ""}, "done": True, "done_reason": "stop"}


def piece(text, **more):
    return {"message": {"content": text}, "done": False, **more}


def model(name="qwen2.5-coder:7b", **settings):
    return choose_model(Settings.load(model=f"ollama/{name}", **settings), Run())


def test_a_reply_is_joined_and_counted(ollama):
    ollama.replies = [Response([piece("SELECT"), b"\n", piece(" 1"), DONE])]
    run = Run()
    assert model().complete(Request(MESSAGES, max_tokens=50, stop=(";",)), run).text == "SELECT 1"
    assert (run.usage.model, run.usage.model_calls) == ("ollama/qwen2.5-coder:7b", 1)
    body = ollama.calls[-1].body
    assert (ollama.calls[-1].path, body["messages"]) == ("/api/chat", MESSAGES)
    assert [body[field] for field in ("think", "truncate", "shift", "keep_alive")] == [False, False, False, "15m"]
    assert (body["options"]["num_predict"], body["options"]["stop"]) == (50, [";"])


def test_the_context_size_never_changes_since_that_reloads_the_model(ollama):
    ollama.installed = [{"name": "mine:latest", "details": {"parameter_size": "1.7B"}}]
    warmed = threading.Event()

    def loading():
        warmed.set()
        yield DONE

    ollama.replies = [Response(loading()), *[Response([piece("a"), DONE])] * 2]
    chosen = model("mine")
    chosen.warm()
    assert warmed.wait(10)
    for content in ("short", "long " * 2000):
        chosen.complete(Request([{"role": "user", "content": content}]), Run())
    assert [call.body["options"]["num_ctx"] for call in ollama.calls if call.body] == [4096] * 3
    assert chosen.small


def test_a_prompt_that_cannot_fit_is_never_sent(ollama):
    with pytest.raises(PromptTooLongError):
        model().complete(Request([{"role": "user", "content": "数" * 5000}]), Run())
    assert [call.path for call in ollama.calls] == ["/api/tags"]


def test_a_grammar_is_sent_as_a_pattern_and_its_quotes_are_removed(ollama):
    grammar = Seq("SUM(", Choice("金额", "a.b"), ") > ", Chars("0-9", 1, 3))
    ollama.replies = [Response([piece('"SUM(金额)'), piece(' > 12"'), DONE])]
    assert model().complete(Request(MESSAGES, grammar), Run()).text == "SUM(金额) > 12"
    assert ollama.calls[-1].body["format"] == {"type": "string", "pattern": r"^SUM\((金额|a\.b)\) > [0-9]{1,3}$"}


def test_a_reply_is_validated_since_a_format_may_be_skipped(ollama):
    ollama.replies = [Response([piece("neither"), DONE])]
    with pytest.raises(OffGrammarError):
        model().complete(Request(MESSAGES, Choice("1", "2")), Run())


def test_a_choice_has_its_share_among_the_allowed_tokens(ollama):
    rivals = [{"token": token, "logprob": math.log(p)} for token, p in {"The": 0.6, "2": 0.3, "1": 0.1}.items()]
    ollama.replies = [Response([piece("2", logprobs=[rivals[1] | {"top_logprobs": rivals}])])]
    reply = model().complete(Request(MESSAGES, Choice("1", "2")), Run())
    assert (reply.text, reply.probability) == ("2", pytest.approx(0.75))


def test_a_grammar_with_one_text_calls_no_model(ollama):
    assert model().complete(Request(MESSAGES, Seq("a", "b")), Run()).text == "ab"
    assert not ollama.calls


@pytest.mark.parametrize("ending", [[DONE | {"done_reason": "length"}], []], ids=["out of tokens", "repeating"])
def test_an_unfinished_reply_is_cut_off(ollama, ending):
    ollama.replies = [Response([piece("SELECT a,"), *ending])]
    with pytest.raises(CutOffError) as caught:
        model().complete(Request(MESSAGES), Run())
    assert caught.value.text == "SELECT a,"


@pytest.mark.parametrize(
    ("response", "said"),
    [
        (Response([piece("SEL"), {"error": "runner\x1b crashed"}]), "failed: runner  crashed"),
        (Response({"error": "model not found"}, 404), "ollama pull qwen2.5-coder:7b"),
        (Response({"error": "server busy"}, 503), "too busy"),
        (Response({"error": "the input length exceeds the context length"}, 400), "do not fit"),
        (Response({"error": '"x" does not support chat'}, 400), "cannot write replies"),
        (Response(b"<html>Welcome</html>"), "not the model server expected"),
        (Response([piece("SEL")], headers={"Content-Length": 999}), "broke off"),
    ],
)
def test_each_failure_is_named(ollama, response, said):
    ollama.replies = [response] * 4
    with pytest.raises(ModelError, match=said):
        model().complete(Request(MESSAGES), Run())


def test_a_full_queue_is_tried_again(ollama):
    ollama.replies = [Response({"error": "server busy"}, 503), Response([piece("ok"), DONE])]
    assert model().complete(Request(MESSAGES), Run()).text == "ok"


def test_a_stopped_server_and_a_missing_model_each_name_their_fix(ollama, closed_address):
    with pytest.raises(ModelError, match="`ollama pull other`"):
        model("other").prepare(Run())
    with pytest.raises(ModelError, match="`ollama serve`"):
        model(ollama_base_url=closed_address).prepare(Run())


def test_cancelling_hangs_up_so_that_the_server_stops_writing(ollama):
    run = Run()

    def endless():
        run.cancel.set()
        while not ollama.closing.wait(0.01):
            yield piece("a")

    ollama.replies = [Response(endless())]
    with pytest.raises(CancelledError):
        model().complete(Request(MESSAGES), run)
    assert ollama.hung_up.wait(10)


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":8000", "http://127.0.0.1:8000"),
        ("[::]:11434", "http://127.0.0.1:11434"),
        ("box.example", "http://box.example:11434"),
        (' "http://localhost:11434/v1/" ', "http://localhost:11434"),
        ("https://me:secret@box.example/ollama", "https://box.example/ollama"),
    ],
)
def test_addresses_are_read_as_users_write_them(written, address):
    assert ollama_endpoint(ModelSettings(ollama_base_url=written)).address == address


@pytest.mark.parametrize("written", ["ftp://box.example", "http://", "http://a b", "http://box.example:port"])
def test_an_unusable_address_names_its_setting(written):
    with pytest.raises(InputError, match="OLLAMA_BASE_URL"):
        ollama_endpoint(ModelSettings(ollama_base_url=written))
