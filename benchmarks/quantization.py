"""Measures how far quantized copies of a Llama model stray from its published weights.

    python benchmarks/quantization.py SAFETENSORS_FOLDER Q8_0 Q4_0

Each copy reads the same text in plain numpy. The figure is the mean KL divergence of its next-token probabilities
from the original's: lower is better.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np

from sumwise.models.convert import _interleaved, _mapped_tensors, _quantized

TEXT = """CREATE TABLE loans (loan_id INT, branch TEXT, genre TEXT, days_late INT, fine DOUBLE, lent_on DATE);
-- Which three branches have the most days late in total?
SELECT branch, SUM(days_late) FROM loans GROUP BY branch ORDER BY 2 DESC LIMIT 3;
-- What is the average fine for each genre?
SELECT genre, AVG(fine) FROM loans GROUP BY genre;
-- How many loans of poetry were returned late?
SELECT COUNT(*) FROM loans WHERE genre = 'poetry' AND days_late > 0;
-- Which genres have never been fined?
SELECT genre FROM loans GROUP BY genre HAVING MAX(fine) = 0;
-- In the table above, the word penalty means the column fine, and the word category means the column genre."""


def token_ids(vocabulary):
    """Longest match first: near enough to the real tokenizer, and the same for every copy."""
    text, ids = TEXT.replace(" ", "Ġ").replace("\n", "Ċ"), []
    while text:
        token = next(text[:size] for size in range(20, 0, -1) if text[:size] in vocabulary)
        ids.append(vocabulary[token])
        text = text[len(token) :]
    return ids


def published(folder, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    pairs = (pair for path in folder.glob("*.safetensors") for pair in _mapped_tensors(path))
    tensors = {names.get_name(name, try_suffixes=(".weight",)): weights for name, weights in pairs}
    return lambda name: _interleaved(name, tensors[name], config).astype(np.float32)


def quantized(original, quantization):
    kind = gguf.GGMLQuantizationType[quantization]

    def weights(name):
        exact = original(name)
        return gguf.dequantize(_quantized(exact, kind), kind) if exact.ndim == 2 else exact

    return weights


def log_softmax(scores):
    scores = scores - scores.max(-1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(-1, keepdims=True))


def predictions(weights, config, ids):
    """For a model whose heads each have their own keys, and whose output shares the embeddings, as SmolLM2-1.7B."""
    count, heads = len(ids), config["num_attention_heads"]
    size = config["hidden_size"] // heads
    turns = np.exp(1j * np.outer(range(count), config["rope_theta"] ** (-np.arange(0, size, 2) / size)))
    future = np.triu(np.full((count, count), -1e9, np.float32), 1)

    def normed(x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + config["rms_norm_eps"]) * weights(f"{name}.weight")

    def through(x, name):
        return x @ weights(f"{name}.weight").T

    def rotated(x):
        return (np.ascontiguousarray(x).view(np.complex64) * turns.astype(np.complex64)).view(np.float32)

    embeddings = weights("token_embd.weight")
    x = embeddings[ids]
    for block in (f"blk.{layer}" for layer in range(config["num_hidden_layers"])):
        h = normed(x, f"{block}.attn_norm")
        q, k, v = (through(h, f"{block}.attn_{part}").reshape(count, heads, size).swapaxes(0, 1) for part in "qkv")
        attention = np.exp(log_softmax(rotated(q) @ rotated(k).swapaxes(1, 2) / size**0.5 + future))
        x = x + through((attention @ v).swapaxes(0, 1).reshape(count, -1), f"{block}.attn_output")
        h = normed(x, f"{block}.ffn_norm")
        gate = through(h, f"{block}.ffn_gate")
        x = x + through(gate * (1 + np.tanh(gate / 2)) / 2 * through(h, f"{block}.ffn_up"), f"{block}.ffn_down")
    return log_softmax(normed(x, "output_norm") @ embeddings.T)


def compare(folder, quantizations):
    config = json.loads((folder / "config.json").read_bytes())
    ids = token_ids(json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"])
    weights = published(folder, config)
    original = predictions(weights, config, ids)
    print(f"{len(ids)} tokens; the original predicts {(original.argmax(-1)[:-1] == ids[1:]).mean():.0%}", flush=True)
    for label in quantizations:
        copy = predictions(quantized(weights, label), config, ids)
        divergence = (np.exp(original) * (original - copy)).sum(-1).mean()
        same = (copy.argmax(-1) == original.argmax(-1)).mean()
        print(f"{label}  KL {divergence:.4f}  same first choice {same:.0%}", flush=True)


if __name__ == "__main__":
    compare(Path(sys.argv[1]), sys.argv[2:])
