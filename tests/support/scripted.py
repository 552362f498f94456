"""A model that plays queued replies and records what it was asked."""

from sumwise.models.base import Reply, on_grammar
from sumwise.models.grammar import first_choice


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
