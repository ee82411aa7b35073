"""Turning any sentence-transformers model into the int8 ONNX files that the encoder runs."""

import logging
import shutil
import tempfile
import warnings
from pathlib import Path
from typing import Any

from lapel_shared.embedding.encoder import ONNX_FILE, TOKENIZER_FILE, Encoder
from lapel_shared.errors import LapelError, MissingExtra
from lapel_shared.models.hub import model_folder

_LEAST_AGREEMENT = 0.95
_PROBES = (
    "keys",
    "Where did I leave the spare keys?",
    "TOTAL 60.30 CASH 70.00 CHANGE 9.70",
    "Encontrei a Inês no café, ontem à tarde.",
    "我在咖啡店遇到了王芳，我们聊了下周的会议。",
    "The meeting went on to weigh a rechargeable battery against a kinetic one, and the designers "
    "agreed to price both before the next review, since the budget leaves little room. " * 3,
)


def export_model(source: str, name: str) -> float:
    """Export a hub model or a local folder under `name`. Returns its worst cosine to the original.

    The files appear only once they have passed that check.
    """
    original = _load(source)
    folder = model_folder(name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".export-") as scratch:
        draft = Path(scratch) / "model"
        _write(original, draft)
        expected = original.encode(list(_PROBES), prompt="", normalize_embeddings=True)
        agreement = float((Encoder(name, draft).encode(_PROBES) * expected).sum(axis=1).min())
        if not agreement >= _LEAST_AGREEMENT:
            raise LapelError(
                f"In int8, {source} strays too far from the original (cosine {agreement:.2f}), "
                "so nothing was changed. Choose another model."
            )
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    return agreement


def _load(source: str) -> Any:
    try:
        import onnx  # noqa: F401
        import transformers
        from sentence_transformers import SentenceTransformer
    except ImportError:
        raise MissingExtra("Exporting a model", "export") from None
    transformers.logging.set_verbosity_error()
    try:
        model = SentenceTransformer(source, device="cpu").eval()
    except Exception as error:  # the hub's client passes on whatever its HTTP library raises
        raise LapelError(
            f"The model {source} could not be loaded ({type(error).__name__}). "
            "Check its name, and that you are online."
        ) from None
    if not getattr(model.tokenizer, "is_fast", False):
        raise LapelError(f"{source} has no tokenizer.json that a device could run. Choose another.")
    return model


def _write(original: Any, folder: Path) -> None:
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic

    class Whole(torch.nn.Module):  # type: ignore[misc]
        """Pooling and any later layers go into the graph, so the encoder need not know them."""

        def __init__(self) -> None:
            super().__init__()
            self.model = original

        def forward(self, input_ids: Any, attention_mask: Any) -> Any:
            features = {"input_ids": input_ids, "attention_mask": attention_mask}
            return self.model(features)["sentence_embedding"]

    (folder / ONNX_FILE).parent.mkdir(parents=True)
    original.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))
    sample = original.tokenizer([_PROBES[1]], return_tensors="pt")
    inputs, full_size = ["input_ids", "attention_mask"], folder.parent / "float.onnx"
    logging.disable(logging.WARNING)  # both tools advise at length
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                Whole().eval(),
                tuple(sample[each] for each in inputs),
                str(full_size),
                input_names=inputs,
                dynamic_axes={each: {1: "tokens"} for each in inputs},
                dynamo=False,
            )
            # Seven-bit weights cannot overflow on processors without int8 dot products.
            quantize_dynamic(
                full_size,
                folder / ONNX_FILE,
                weight_type=QuantType.QInt8,
                per_channel=True,
                reduce_range=True,
            )
    except (RuntimeError, ValueError, KeyError, TypeError, IndexError) as error:
        raise LapelError(
            f"That model's layers do not export to ONNX ({type(error).__name__}). Choose another."
        ) from None
    finally:
        logging.disable(logging.NOTSET)
