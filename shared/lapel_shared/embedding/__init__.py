"""Sentence embeddings from int8 ONNX models."""
