"""Where each of Whisper's published weights goes in CTranslate2's model."""

import json
from pathlib import Path
from typing import Any

from lapel_shared.models.conversion import Weights, save, vocabulary

FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


def convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec

    config, generation = (json.loads((source / file).read_bytes()) for file in FILES[:2])
    tokens = vocabulary(source / "tokenizer.json")
    tokens += [f"<|{n * 0.02:.2f}|>" for n in range(config["vocab_size"] - len(tokens))]
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec, Weights(source / "model.safetensors", prefix="model."))
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    save(spec, target)


def _attention(spec: Any, weights: Weights, layer: str, *groups: str) -> None:
    weights.norm(spec.layer_norm, f"{layer}_layer_norm")
    for linear, group in zip(spec.linear, (*groups, "out"), strict=True):
        weights.linear(linear, *(f"{layer}.{part}_proj" for part in group.split()))


def _fill(spec: Any, weights: Weights) -> None:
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
            _attention(layer.self_attention, weights, f"{name}.self_attn", "q k v")
            if side == "decoder":
                _attention(layer.attention, weights, f"{name}.encoder_attn", "q", "k v")
            weights.norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            weights.linear(layer.ffn.linear_0, f"{name}.fc1")
            weights.linear(layer.ffn.linear_1, f"{name}.fc2")
