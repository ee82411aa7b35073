"""Which of the pretrained models this device uses."""

from lapel_edge.device import Device
from lapel_shared.meaning.judges import judges
from lapel_shared.models import registry
from lapel_shared.models.registry import Model


def models_used(device: Device) -> list[Model]:
    """By its settings and the extras that are installed."""
    voice = device.settings.voice
    wanted = [
        registry.EMBEDDER,  # whichever one search uses, this one finds names in packs
        registry.EMBEDDER.named(device.store.vectors.encoder.name),
        *judges(device.settings.answer_models).models,
        registry.OCR,
        registry.VOICE_DETECTOR,
        registry.SPEECH.named(voice.model),
    ]
    if voice.engine == "piper" and not voice.voice.endswith(".onnx"):
        wanted.append(registry.piper_voice(voice.voice))
    return [model for model in dict.fromkeys(wanted) if model.has_extra()]
