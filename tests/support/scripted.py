"""A model that plays queued replies and records what it was asked, in process or behind a loopback server."""

from support.http_server import LoopbackServer, Response

from sumwise.models.base import CutOffError, Reply, Request, on_grammar
from sumwise.models.grammar import first_choice
from sumwise.plan import Run


class ScriptedModel:
    """A queued reply is a text, a Reply, an exception to raise, or a function from the request to one of these.

    With `constrains` and nothing queued, it takes the grammar's first choice.
    """

    def __init__(self, replies=(), small=False, constrains=False, *, remote=False, context_tokens=8192):
        self.replies = list(replies)
        self.requests = []
        self.name = "scripted/model"
        self.small = small
        self.constrains = constrains
        self.remote = remote
        self.context_tokens = context_tokens

    def prepare(self, run):
        pass

    def warm(self):
        pass

    def close(self):
        pass

    def complete(self, request, run):
        run.stop_if_cancelled()
        self.requests.append(request)
        run.usage.model = self.name
        run.usage.model_calls += 1
        if not self.replies and self.constrains and request.grammar is not None:
            return Reply(first_choice(request.grammar))
        assert self.replies, f"No reply is queued for {request.messages[-1]}"
        reply = self.replies.pop(0)
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, BaseException):
            raise reply
        if isinstance(reply, str):
            reply = Reply(reply)
        return Reply(on_grammar(reply.text, request.grammar), reply.probability)


class ScriptedServer(LoopbackServer):
    """The scripted model as an OpenAI-compatible server, for code that chooses its own model or runs as a process.

        with ScriptedServer(["SELECT 1"]) as server:
            subprocess.run(command, env=os.environ | server.environment)

    It counts as local and large, and enforces no grammar. A queued CutOffError is sent as a reply that ran out of
    tokens; any other exception, or an empty queue, as a refusal.
    """

    def __init__(self, replies=()):
        super().__init__(self._complete)
        self._model = ScriptedModel(replies)
        self.replies, self.requests = self._model.replies, self._model.requests

    @property
    def environment(self):
        return {"SUMWISE_MODEL": "openai/scripted", "OPENAI_BASE_URL": f"{self.address}/v1"}

    def _complete(self, call):
        if call.method == "GET":
            return Response({"object": "list", "data": [{"id": "scripted"}]})
        request = Request(call.body["messages"], None, call.body["max_tokens"], tuple(call.body.get("stop", ())))
        try:
            return completion(self._model.complete(request, Run()).text)
        except CutOffError as error:
            return completion(error.text or "…", "length")
        except Exception as error:
            return Response({"error": {"message": str(error)}}, 400)


def completion(content, finish_reason="stop", **more):
    message = {"role": "assistant", "content": content, **more}
    return Response({"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]})
