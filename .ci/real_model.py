"""Asks the real embedded model one question through the installed command. Its argument is the models' folder."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

DATA = Path(__file__).parents[1] / "examples" / "sales_demo.csv"
QUESTION = "各地区总销售额分别是多少？"
# Code alone could answer this. Counted as large, the model has to write the whole query.
SETTINGS = {"SUMWISE_MODEL_SIZE": "large", "SUMWISE_MODEL_CONTEXT_TOKENS": "2048", "SUMWISE_EMBEDDED_IDLE_SECONDS": "5"}
EXPECTED = {"华东": 200, "华南": 90, "华北": 60}


def ask(models_folder: str) -> dict:
    with TemporaryDirectory() as home:
        settings = SETTINGS | {"SUMWISE_HOME": home, "SUMWISE_MODELS_FOLDER": models_folder}
        command = ["sumwise", "ask", QUESTION, str(DATA), "--model", "embedded", "--json"]
        done = subprocess.run(command, env=os.environ | settings, stdout=subprocess.PIPE, timeout=1800, check=False)
    return json.loads(done.stdout)


def main() -> None:
    reply = ask(sys.argv[1])
    print(json.dumps({key: reply[key] for key in ("status", "answer", "steps", "usage")}, ensure_ascii=False, indent=2))
    if reply["usage"]["model_calls"] < 1 or not reply["usage"]["model"].startswith("embedded/"):
        sys.exit("The question did not reach the embedded model.")
    if {row[0]: row[-1] for row in reply["table"]["rows"]} != EXPECTED:
        sys.exit(f"Expected {EXPECTED}, but got {reply['table']['rows']}.")


if __name__ == "__main__":
    main()
