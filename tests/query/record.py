"""Records a real model's replies to the cases, for test_replay.py: `python tests/query/record.py ollama/NAME`."""

import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.shops import TODAY, cases, write_shops

from sumwise import Analyst
from sumwise.models import choose


def main(name):
    replies, turn = {}, []
    choose_model = choose.choose_model

    def recording(settings, run):
        model = choose_model(settings, run)
        complete = model.complete

        def record(request, run):
            reply = complete(request, run)
            # A choice is kept by its place, so that a change in how SQL is laid out needs no new recording.
            said = request.grammar.parts.index(reply.text) if request.grammar else reply.text
            replies.setdefault(turn[-1], []).append([said, reply.probability and round(reply.probability, 3)])
            return reply

        model.complete = record
        return model

    choose.choose_model = recording
    with tempfile.TemporaryDirectory() as temporary, Analyst(name, home=Path(temporary) / "home") as analyst:
        folder = write_shops(Path(temporary))
        for case in cases():
            thread = None
            turn.append(str(case))
            for question in case.turns:
                thread = analyst.ask(question, folder / case.shop, thread=thread, today=TODAY).thread_id
    recorded = json.dumps({"model": name, "replies": replies}, ensure_ascii=False, indent=1)
    Path(__file__).with_name("recorded.json").write_text(recorded + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
