"""Flan-T5's published weights, converted for CTranslate2."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from lapel_shared.models.conversion import Weights, save, vocabulary

FILES = ("config.json", "tokenizer.json", "model.safetensors")


def convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import Activation, TransformerSpec

    config = json.loads((source / "config.json").read_bytes())
    spec = TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        activation=Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    weights = Weights(source / "model.safetensors")
    (shared,), again = spec.encoder.embeddings, spec.decoder.embeddings
    weights.quantize(shared, "shared")
    again.weight, again.weight_scale = shared.weight, shared.weight_scale
    weights.linear(spec.decoder.projection, "lm_head")
    for side in ("encoder", "decoder"):
        _fill(getattr(spec, side), side, weights, config["relative_attention_max_distance"])
    tokens = vocabulary(source / "tokenizer.json")
    tokens += [f"<unused{n}>" for n in range(config["vocab_size"] - len(tokens))]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    save(spec, target)
    shutil.copy(source / "tokenizer.json", target)


def _fill(stack: Any, side: str, weights: Weights, farthest: int) -> None:
    def attend(spec: Any, block: str, kind: str, *groups: str) -> None:
        spec.queries_scale = 1.0
        weights.norm(spec.layer_norm, f"{block}.layer_norm")
        for linear, group in zip(spec.linear, groups, strict=True):
            weights.linear(linear, *(f"{block}.{kind}.{part}" for part in group))

    stack.scale_embeddings = False
    weights.norm(stack.layer_norm, f"{side}.final_layer_norm")
    bias = weights.read(f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight")
    for number, layer in enumerate(stack.layer):
        blocks = [f"{side}.block.{number}.layer.{n}" for n in range(2 + (side == "decoder"))]
        attend(layer.self_attention, blocks[0], "SelfAttention", "qkv", "o")
        layer.self_attention.relative_attention_bias = bias
        layer.self_attention.relative_attention_max_distance = np.int32(farthest)
        if side == "decoder":
            attend(layer.attention, blocks[1], "EncDecAttention", "q", "kv", "o")
        weights.norm(layer.ffn.layer_norm, f"{blocks[-1]}.layer_norm")
        for ours, theirs in (("linear_0", "wi_0"), ("linear_0_noact", "wi_1"), ("linear_1", "wo")):
            weights.linear(getattr(layer.ffn, ours), f"{blocks[-1]}.DenseReluDense.{theirs}")
