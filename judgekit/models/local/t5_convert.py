"""Convert a T5 checkpoint to CTranslate2 int8, with NumPy alone."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from numpy.typing import NDArray
from safetensors import safe_open

Tensor = Callable[[str], NDArray[np.float32]]


def convert(source: Path, target: Path) -> None:
    """Write the checkpoint in `source` into the empty folder `target`."""
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    gated = config.get("feed_forward_proj", "relu").startswith("gated")
    depths = config["num_layers"], config.get("num_decoder_layers", config["num_layers"])
    spec = TransformerSpec.from_config(
        depths,
        config["num_heads"],
        pre_norm=True,
        activation=Activation.GELUTanh if gated else Activation.RELU,
        ffn_glu=gated,
        relative_attention_bias=True,
        rms_norm=True,
    )
    open_checkpoint: Any = safe_open
    with open_checkpoint(source / "model.safetensors", framework="numpy") as checkpoint:

        def tensor(name: str) -> NDArray[np.float32]:
            return np.asarray(checkpoint.get_tensor(f"{name}.weight"), dtype=np.float32)

        reach = np.int32(config.get("relative_attention_max_distance", 128))
        _fill_stack(spec.encoder, "encoder", tensor, reach)
        _fill_stack(spec.decoder, "decoder", tensor, reach)
        _set_weight(spec.encoder.embeddings[0], tensor("shared"))
        _set_weight(spec.decoder.embeddings, tensor("shared"))
        if config.get("tie_word_embeddings", True) and "lm_head.weight" not in checkpoint.keys():  # noqa: SIM118
            _set_weight(spec.decoder.projection, tensor("shared"))
            spec.decoder.scale_outputs = config["d_model"] ** -0.5
        else:
            _set_weight(spec.decoder.projection, tensor("lm_head"))

    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    tokens = [piece for piece, _ in tokenizer["model"]["vocab"]]
    tokens += [f"<unused_{n}>" for n in range(config["vocab_size"] - len(tokens))]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    spec.config.layer_norm_epsilon = config.get("layer_norm_epsilon", 1e-6)
    spec.validate()
    spec.optimize()
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _set_weight(layer: Any, *parts: NDArray[np.float32]) -> None:
    """Quantize at once, so that the whole checkpoint is never in memory as floats."""
    weight = np.concatenate(parts)
    largest = np.abs(weight).max(axis=1)
    scale = 127 / np.where(largest > 0, largest, 127)
    layer.weight = np.rint(weight * scale[:, None]).astype(np.int8)
    layer.weight_scale = scale.astype(np.float32)


def _fill_stack(stack: Any, name: str, tensor: Tensor, reach: np.int32) -> None:
    stack.scale_embeddings = False
    stack.layer_norm.gamma = tensor(f"{name}.final_layer_norm")
    # T5 learns the position bias in its first layer and shares it with the others.
    position_bias = tensor(f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias")
    for number, layer in enumerate(stack.layer):
        block = f"{name}.block.{number}.layer"
        _fill_attention(layer.self_attention, f"{block}.0", "SelfAttention", ("qkv", "o"), tensor)
        layer.self_attention.relative_attention_bias = position_bias
        layer.self_attention.relative_attention_max_distance = reach
        if name == "decoder":
            fused = ("q", "kv", "o")
            _fill_attention(layer.attention, f"{block}.1", "EncDecAttention", fused, tensor)
        _fill_feed_forward(layer.ffn, f"{block}.{2 if name == 'decoder' else 1}", tensor)


def _fill_attention(
    attention: Any, prefix: str, kind: str, fused: tuple[str, ...], tensor: Tensor
) -> None:
    attention.queries_scale = 1.0
    attention.layer_norm.gamma = tensor(f"{prefix}.layer_norm")
    for linear, letters in zip(attention.linear, fused, strict=True):
        _set_weight(linear, *(tensor(f"{prefix}.{kind}.{letter}") for letter in letters))


def _fill_feed_forward(ffn: Any, prefix: str, tensor: Tensor) -> None:
    ffn.layer_norm.gamma = tensor(f"{prefix}.layer_norm")
    if hasattr(ffn, "linear_0_noact"):
        _set_weight(ffn.linear_0, tensor(f"{prefix}.DenseReluDense.wi_0"))
        _set_weight(ffn.linear_0_noact, tensor(f"{prefix}.DenseReluDense.wi_1"))
    else:
        _set_weight(ffn.linear_0, tensor(f"{prefix}.DenseReluDense.wi"))
    _set_weight(ffn.linear_1, tensor(f"{prefix}.DenseReluDense.wo"))
