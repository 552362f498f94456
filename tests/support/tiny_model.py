"""A real Llama model of a few kilobytes, with random weights. Under a grammar it still gives a valid reply."""

import json

import ml_dtypes
import numpy as np

_WIDTH = 64
_CHAT_TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m['role'] }}\n{{ m['content'] }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def tiny_model_files():
    """Each file of its hub repository, by name."""
    visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
    special = ["<|im_start|>", "<|im_end|>"]
    tokens = [*special, *map(chr, visible), *map(chr, range(256, 512 - len(visible))), "ab"]
    config = {
        "model_type": "llama",
        "hidden_size": _WIDTH,
        "intermediate_size": _WIDTH,
        "num_hidden_layers": 1,
        "num_attention_heads": 1,
        "max_position_embeddings": 4096,
        "rms_norm_eps": 1e-5,
        "vocab_size": len(tokens),
        "eos_token_id": 1,
    }
    tokenizer = {
        "model": {"vocab": {token: index for index, token in enumerate(tokens)}, "merges": ["a b"]},
        "added_tokens": [{"id": index, "content": token, "special": True} for index, token in enumerate(special)],
        "pre_tokenizer": {"type": "ByteLevel"},
    }
    described = {
        "config.json": config,
        "tokenizer.json": tokenizer,
        "tokenizer_config.json": {"chat_template": _CHAT_TEMPLATE, "eos_token": special[1]},
    }
    files = {name: json.dumps(content).encode() for name, content in described.items()}
    return files | {"model.safetensors": _weights(len(tokens))}


def _weights(vocabulary):
    matrices = [*(f"self_attn.{part}" for part in "qkvo"), "mlp.gate", "mlp.up", "mlp.down"]
    shapes = {"embed_tokens": (vocabulary, _WIDTH), "norm": (_WIDTH,)}
    shapes |= {f"layers.0.{name}_layernorm": (_WIDTH,) for name in ("input", "post_attention")}
    shapes |= {f"layers.0.{name}_proj": (_WIDTH, _WIDTH) for name in matrices}
    random, header, data = np.random.default_rng(0), {}, b""
    for name, shape in shapes.items():
        content = random.normal(0, 0.3, shape).astype(ml_dtypes.bfloat16).tobytes()
        offsets = [len(data), len(data) + len(content)]
        header[f"model.{name}.weight"] = {"dtype": "BF16", "shape": shape, "data_offsets": offsets}
        data += content
    encoded = json.dumps(header).encode()
    return len(encoded).to_bytes(8, "little") + encoded + data
