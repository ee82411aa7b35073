"""Whisper's published weights, converted once to int8 for CTranslate2 with NumPy alone."""

import json
import math
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lapel_shared.errors import LapelError
from lapel_shared.models.hub import fetch_model, model_folder

_WEIGHTS = "model.safetensors"
_FILES = ("config.json", "generation_config.json", "tokenizer.json", _WEIGHTS)
_ROWS_AT_ONCE = 2048


def converted_model(name: str) -> Path:
    """The folder of the int8 model. It appears whole or not at all."""
    target = model_folder(name) / "int8"
    if (target / "model.bin").is_file():
        return target
    source = fetch_model(name, _FILES)
    try:
        draft = Path(tempfile.mkdtemp(prefix=".int8-", dir=source))
        try:
            _convert(source, draft)
            _flush(draft)
            draft.chmod(0o755)
            draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        if not (target / "model.bin").is_file():  # or else another process was quicker
            raise LapelError(
                f"The speech model could not be written to {target} ({error.strerror}). "
                "Free some space, or check the folder."
            ) from None
    except (KeyError, ValueError):
        raise LapelError(
            f"{name} is damaged or is not a Whisper model. "
            f"Delete {source} to download it again, or change voice.model."
        ) from None
    return target


def _flush(folder: Path) -> None:
    for path in folder.iterdir():
        with path.open("rb+") as file:
            os.fsync(file.fileno())


def _convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec

    config, generation, tokenizer = (json.loads((source / f).read_bytes()) for f in _FILES[:3])
    ids = tokenizer["model"]["vocab"] | {t["content"]: t["id"] for t in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    tokens += [f"<|{n * 0.02:.2f}|>" for n in range(config["vocab_size"] - len(tokens))]
    del tokenizer, ids

    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec, _Weights(source / _WEIGHTS))
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize()  # stores the embeddings and the projection, which are equal, once
    spec.save(str(target))


class _Weights:
    """Reads a safetensors file a piece at a time, so the float model is never in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            self._header = json.loads(file.read(min(length, 1 << 24)))
        self._start = 8 + length

    def read(self, name: str, first: int = 0, most: int | None = None) -> NDArray[np.float32]:
        entry = self._header[f"model.{name}"]
        kind = np.dtype({"F32": "<f4", "F16": "<f2"}[entry["dtype"]])
        rows, *rest = entry["shape"]
        rows, width = min(rows - first, most or rows), math.prod(rest)
        offset = self._start + entry["data_offsets"][0] + first * width * kind.itemsize
        values = np.fromfile(self._path, kind, rows * width, offset=offset)
        return values.reshape(rows, *rest).astype(np.float32, copy=False)

    def quantize(self, spec: Any, *layers: str) -> None:
        """Stack the layers' weights in `spec`, in int8 with a scale a row."""
        weights, scales = [], []
        for name in (f"{layer}.weight" for layer in layers):
            for first in range(0, self._header[f"model.{name}"]["shape"][0], _ROWS_AT_ONCE):
                rows = self.read(name, first, _ROWS_AT_ONCE)
                scale = 127 / np.maximum(np.abs(rows).max(axis=1), np.float32(1e-12))
                weights.append(np.rint(rows * scale[:, None]).astype(np.int8))
                scales.append(scale)
        spec.weight, spec.weight_scale = np.concatenate(weights), np.concatenate(scales)

    def linear(self, spec: Any, *layers: str) -> None:
        self.quantize(spec, *layers)
        no_bias = np.zeros(len(spec.weight) // len(layers), np.float32)
        spec.bias = np.concatenate(
            [no_bias if name.endswith("k_proj") else self.read(f"{name}.bias") for name in layers]
        )

    def norm(self, spec: Any, layer: str) -> None:
        spec.gamma, spec.beta = self.read(f"{layer}.weight"), self.read(f"{layer}.bias")

    def attention(self, spec: Any, layer: str, *groups: str) -> None:
        self.norm(spec.layer_norm, f"{layer}_layer_norm")
        for linear, group in zip(spec.linear, (*groups, "out"), strict=True):
            self.linear(linear, *(f"{layer}.{part}_proj" for part in group.split()))


def _fill(spec: Any, weights: _Weights) -> None:
    for name in ("conv1", "conv2"):
        conv = getattr(spec.encoder, name)
        conv.weight = weights.read(f"encoder.{name}.weight")
        conv.bias = weights.read(f"encoder.{name}.bias")
    embeddings, projection = spec.decoder.embeddings, spec.decoder.projection
    weights.quantize(embeddings, "decoder.embed_tokens")
    projection.weight, projection.weight_scale = embeddings.weight, embeddings.weight_scale
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.position_encodings.encodings = weights.read(f"{side}.embed_positions.weight")
        weights.norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            weights.attention(layer.self_attention, f"{name}.self_attn", "q k v")
            if side == "decoder":
                weights.attention(layer.attention, f"{name}.encoder_attn", "q", "k v")
            weights.norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            weights.linear(layer.ffn.linear_0, f"{name}.fc1")
            weights.linear(layer.ffn.linear_1, f"{name}.fc2")
