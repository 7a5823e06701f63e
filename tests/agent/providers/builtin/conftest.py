import json

import numpy as np
import pytest

from board.home import Home


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "built-in home")


class Heard:
    def __init__(self):
        self.pieces, self.lines = [], []

    def text(self, piece):
        self.pieces.append(piece)

    def status(self, line):
        self.lines.append(line)


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def tools():
    def tool(name, *parameters):
        properties = {parameter: {"type": "string"} for parameter in parameters}
        schema = {"type": "object", "properties": properties, "required": list(parameters)}
        return {"name": name, "description": f"Does {name}.", "parameters": schema}

    return [tool("write_file", "path", "content"), tool("read_file", "path"), tool("terminal", "command")]


@pytest.fixture
def miniature():
    """The files of a one-layer model, by name. Row n of each of its matrices is filled with n."""
    width = 32
    shapes = {
        "model.embed_tokens.weight": (4, width),
        "model.layers.0.self_attn.q_proj.weight": (width, width),
        "model.layers.0.self_attn.k_proj.weight": (width // 2, width),
        "model.layers.0.self_attn.v_proj.weight": (width // 2, width),
        "model.norm.weight": (width,),
    }
    index, data = {"__metadata__": {"format": "pt"}}, b""
    for name, shape in shapes.items():
        halves = (np.indices(shape)[0].astype(np.float32).view(np.uint32) >> 16).astype("<u2").tobytes()
        index[name] = {"dtype": "BF16", "shape": shape, "data_offsets": [len(data), len(data) + len(halves)]}
        data += halves
    header = json.dumps(index).encode()
    documents = {
        "config.json": {
            "model_type": "llama",
            "vocab_size": 4,
            "max_position_embeddings": 128,
            "num_hidden_layers": 1,
            "hidden_size": width,
            "intermediate_size": width,
            "num_attention_heads": 8,
            "num_key_value_heads": 4,
            "rms_norm_eps": 1e-5,
            "rope_theta": 10_000,
            "bos_token_id": 0,
            "eos_token_id": 0,
        },
        "tokenizer_config.json": {"chat_template": "{{ messages }}"},
        "tokenizer.json": {
            "model": {"vocab": {"ab": 3, "a": 1, "b": 2, "<end>": 0}, "merges": ["a b"]},
            "added_tokens": [{"id": 0, "content": "<end>", "special": True}],
        },
    }
    files = {name: json.dumps(document).encode() for name, document in documents.items()}
    return files | {"model.safetensors": len(header).to_bytes(8, "little") + header + data}
