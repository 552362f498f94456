"""Turns a Llama-architecture model in safetensors form into one quantized GGUF file, without torch."""

import json
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from sumwise.errors import ModelError
from sumwise.messages import text
from sumwise.plan import Run

QUANTIZATION = "Q8_0"

_NUMBER_TYPES = {"BF16": ml_dtypes.bfloat16, "F16": np.float16, "F32": np.float32}
# llama.cpp has each way of splitting text built in, and knows it by name.
_PRE_TOKENIZERS = {("Digits", "ByteLevel"): "smollm", ("ByteLevel",): "gpt-2"}
_ROWS_AT_ONCE = 64  # few enough to stay in the processor's cache

Weights = NDArray[Any]


def check_convertible(config: dict[str, Any], name: str) -> None:
    """Refuse another architecture from its `config.json` alone, before gigabytes are downloaded."""
    if config.get("model_type") != "llama" or config.get("rope_scaling") or "quantization_config" in config:
        raise ModelError("models.not_convertible", name=name)


def convert(folder: Path, target: Path, name: str, run: Run, quantization: str = QUANTIZATION) -> None:
    """Write `target` whole or not at all, holding one tensor in memory at a time."""
    partial = target.with_suffix(".converting")
    writer = gguf.GGUFWriter(partial, "llama")
    try:
        config = json.loads((folder / "config.json").read_bytes())
        check_convertible(config, name)
        _add_architecture(writer, config)
        _add_vocabulary(writer, folder, config["vocab_size"], name)
        tensors = dict(pair for path in sorted(folder.glob("*.safetensors")) for pair in _mapped_tensors(path))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:  # the last three: JSON of another shape
        raise ModelError("models.damaged_folder", path=str(folder), reason=str(error)) from error
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    planned = []
    for source_name, weights in tensors.items():
        if tensor_name := names.get_name(source_name, try_suffixes=(".weight", ".bias")):
            quantizable = weights.ndim == 2 and weights.shape[1] % 32 == 0
            kind = gguf.GGMLQuantizationType[quantization if quantizable else "F32"]
            size = math.prod(gguf.quant_shape_to_byte_shape(weights.shape, kind))
            writer.add_tensor_info(tensor_name, weights.shape, np.dtype(np.float32), size, raw_dtype=kind)
            planned.append((tensor_name, weights, kind))
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for done, (tensor_name, weights, kind) in enumerate(planned, 1):
            run.stop_if_cancelled()
            writer.write_tensor_data(_quantized(_interleaved(tensor_name, weights, config), kind))
            run.progress(text("models.converting", run.language, name=name), done, len(planned))
        writer.close()
        os.replace(partial, target)
    finally:
        writer.close()
        partial.unlink(missing_ok=True)


def _mapped_tensors(path: Path) -> Iterator[tuple[str, Weights]]:
    content = np.asarray(np.memmap(path, dtype=np.uint8, mode="r"))
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    for name, entry in json.loads(content[8:start].tobytes()).items():
        if name != "__metadata__":
            begin, end = entry["data_offsets"]
            yield name, content[start + begin : start + end].view(_NUMBER_TYPES[entry["dtype"]]).reshape(entry["shape"])


def _key_value_heads(config: dict[str, Any]) -> int:
    return int(config.get("num_key_value_heads") or config["num_attention_heads"])


def _add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    head_size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(_key_value_heads(config))
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(config.get("rope_parameters", config).get("rope_theta", 10000.0))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, size: int, name: str) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    splitter = tokenizer.get("pre_tokenizer") or {}
    steps = tuple(step.get("type") for step in splitter.get("pretokenizers", [splitter]))
    if steps not in _PRE_TOKENIZERS:
        raise ModelError("models.not_convertible", name=name)
    tokens = {index: (token, gguf.TokenType.NORMAL) for token, index in tokenizer["model"]["vocab"].items()}
    for added in tokenizer.get("added_tokens", ()):
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    listed = [tokens.get(index, (f"[PAD{index}]", gguf.TokenType.UNUSED)) for index in range(size)]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[steps])
    writer.add_token_list([token for token, _ in listed])
    writer.add_token_types([kind for _, kind in listed])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def _interleaved(name: str, weights: Weights, config: dict[str, Any]) -> Weights:
    """llama.cpp rotates neighbouring rows of a head, where the published weights pair its two halves."""
    heads = {"attn_q": config["num_attention_heads"], "attn_k": _key_value_heads(config)}.get(name.split(".")[-2])
    if heads is None:
        return weights
    return weights.reshape(heads, 2, -1, *weights.shape[1:]).swapaxes(1, 2).reshape(weights.shape)


def _quantized(weights: Weights, kind: gguf.GGMLQuantizationType) -> Weights:
    blocks = (weights[start : start + _ROWS_AT_ONCE] for start in range(0, len(weights), _ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(block.astype(np.float32), kind) for block in blocks])
