import json

import gguf
import numpy as np
import pytest

from agent.providers.builtin.convert import convert
from agent.providers.builtin.quantize import quantize

Q4_K = gguf.GGMLQuantizationType.Q4_K


@pytest.fixture
def converted(miniature, tmp_path):
    for name, content in miniature.items():
        (tmp_path / name).write_bytes(content)
    convert(tmp_path, tmp_path / "out.gguf", "Q8_0")
    return gguf.GGUFReader(tmp_path / "out.gguf")


def rows(reader, name):
    tensor = next(tensor for tensor in reader.tensors if tensor.name == name)
    values = gguf.dequantize(tensor.data, tensor.tensor_type)
    return np.rint(values.reshape(len(values), -1)[:, 0]).astype(int).tolist()


def test_only_queries_and_keys_are_reordered_and_each_by_its_own_heads(converted):
    assert rows(converted, "blk.0.attn_q.weight")[:8] == [0, 2, 1, 3, 4, 6, 5, 7]
    assert rows(converted, "blk.0.attn_k.weight")[:8] == [0, 2, 1, 3, 4, 6, 5, 7]
    assert rows(converted, "blk.0.attn_v.weight") == list(range(16))
    assert rows(converted, "output_norm.weight") == list(range(32))


def test_tokens_keep_their_numbers_and_special_ones_are_marked(converted):
    assert converted.fields["tokenizer.ggml.tokens"].contents() == ["<end>", "a", "b", "ab"]
    assert converted.fields["tokenizer.ggml.token_type"].contents()[:2] == [3, 1]
    assert converted.fields["tokenizer.chat_template"].contents() == "{{ messages }}"


def test_smollm3_keeps_its_added_tokens_its_template_and_the_tensors_of_every_shard(miniature, tmp_path):
    tokenizer = {
        "model": {"vocab": {"ab": 2, "a": 0, "b": 1}, "merges": [["a", "b"]]},
        "added_tokens": [{"id": 3, "content": "<think>", "special": False}],
    }
    index = json.dumps(
        {"model.layers.0.input_layernorm.weight": {"dtype": "BF16", "shape": [2], "data_offsets": [0, 4]}}
    )
    files = miniature | {
        "config.json": miniature["config.json"].replace(b'"llama"', b'"smollm3"'),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "chat_template.jinja": "{# ── #}".encode(),
        "second.safetensors": len(index).to_bytes(8, "little") + index.encode() + b"\x80\x3f\x00\x40",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    convert(tmp_path, tmp_path / "out.gguf", "Q8_0")
    reader = gguf.GGUFReader(tmp_path / "out.gguf")
    said = {name.removeprefix("tokenizer."): field.contents() for name, field in reader.fields.items()}
    assert (said["general.architecture"], said["ggml.pre"], said["chat_template"]) == (
        "smollm3",
        "smaug-bpe",
        "{# ── #}",
    )
    assert (said["ggml.tokens"][3], said["ggml.token_type"][3], said["ggml.merges"]) == ("<think>", 4, ["a b"])
    assert (rows(reader, "blk.0.attn_norm.weight"), len(reader.tensors)) == ([1, 2], 6)


def test_the_gguf_package_reads_our_q4_k_with_less_error_than_its_own_four_bits():
    weights = np.random.default_rng(1).normal(0, 0.02, (16, 512)).astype(np.float32)

    def error(stored):
        return np.std(gguf.dequantize(quantize(weights, stored), stored) - weights)

    assert error(Q4_K) < 0.95 * error(gguf.GGMLQuantizationType.Q4_0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [0, 0.5, -0.5])
def test_a_block_of_equal_weights_survives(value):
    weights = np.full((1, 256), value, np.float32)
    assert np.allclose(gguf.dequantize(quantize(weights, Q4_K), Q4_K), weights, atol=0.03)
