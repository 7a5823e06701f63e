"""Turning a SmolLM model from safetensors into GGUF, without PyTorch.

Run as a child process: `python -P -m agent.providers.builtin.convert FOLDER TARGET QUANTIZATION`.
"""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Format
from gguf import TokenType
from numpy.typing import NDArray

from agent.providers.builtin.quantize import quantize

# By the configuration's `model_type`: the architecture, and how text is split before it is tokenized.
FAMILIES = {"llama": (gguf.MODEL_ARCH.LLAMA, "smollm"), "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe")}
PIECE = 1 << 18  # Weights quantized at once: few enough to stay in the processor's cache.


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple[int, ...]
    shard: Path
    start: int

    def rows(self) -> NDArray[np.uint16]:
        return np.memmap(self.shard, "<u2", "r", self.start, self.shape).reshape(-1, self.shape[-1])


def convert(folder: Path, target: Path, quantization: str) -> None:
    """Holds one tensor in memory at a time, and writes the file from its start to its end."""
    config = _json(folder / "config.json")
    architecture, splitting = FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    _describe_shape(writer, config)
    _describe_tokenizer(writer, config, folder, splitting)
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    tensors = [tensor for shard in sorted(folder.glob("*.safetensors")) for tensor in _tensors(shard)]
    formats = [_format(tensor, Format[quantization]) for tensor in tensors]
    for tensor, stored in zip(tensors, formats, strict=True):
        if (renamed := names.get_name(tensor.name, try_suffixes=(".weight",))) is None:
            raise ValueError(f"the tensor {tensor.name} has no place in this kind of model")
        shape = gguf.quant_shape_to_byte_shape(tensor.shape, stored)
        writer.add_tensor_info(renamed, shape, np.dtype(np.uint8), int(np.prod(shape)), stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        for tensor, stored in zip(tensors, formats, strict=True):
            rows = _in_llama_order(tensor, config)
            pieces = np.array_split(rows, max(1, rows.size // PIECE))
            writer.write_tensor_data(np.concatenate(list(pool.map(_quantized, pieces, [stored] * len(pieces)))))
    writer.close()


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _format(tensor: Tensor, usual: Format) -> Format:
    """The embeddings also choose each token that is written, and the values are small: both are worth more bits."""
    if len(tensor.shape) == 1:
        return Format.F32
    return Format.Q8_0 if tensor.name.endswith(("embed_tokens.weight", "v_proj.weight")) else usual


def _quantized(rows: NDArray[np.uint16], stored: Format) -> NDArray[Any]:
    weights = np.left_shift(np.asarray(rows), 16, dtype=np.uint32).view(np.float32)  # A bfloat16 is its upper half.
    return quantize(weights, stored)


def _describe_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], folder: Path, splitting: str) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    added = tokenizer["added_tokens"]
    vocabulary = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = {token["id"]: TokenType.CONTROL if token["special"] else TokenType.USER_DEFINED for token in added}
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitting)
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types([kinds.get(number, TokenType.NORMAL) for number in range(len(vocabulary))])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    template = folder / "chat_template.jinja"
    if template.exists():
        writer.add_chat_template(template.read_text(encoding="utf-8"))
    else:
        writer.add_chat_template(_json(folder / "tokenizer_config.json")["chat_template"])


def _tensors(shard: Path) -> list[Tensor]:
    """A safetensors file is the length of a JSON index, the index, then the tensors' bytes."""
    with shard.open("rb") as file:
        index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        data = file.tell()
    index.pop("__metadata__", None)
    tensors = []
    for name, entry in index.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"the tensor {name} is {entry['dtype']}, not BF16")
        tensors.append(Tensor(name, tuple(entry["shape"]), shard, data + entry["data_offsets"][0]))
    return tensors


def _in_llama_order(tensor: Tensor, config: dict[str, Any]) -> NDArray[np.uint16]:
    """Transformers rotates each head's first half against its second; llama.cpp rotates neighbouring rows."""
    rows = tensor.rows()
    for ending, heads in (("q_proj.weight", "num_attention_heads"), ("k_proj.weight", "num_key_value_heads")):
        if tensor.name.endswith(ending):
            return rows.reshape(config[heads], 2, -1, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)
    return rows


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
