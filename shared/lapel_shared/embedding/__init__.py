"""Sentence embeddings from int8 ONNX models, and where those models are kept."""
