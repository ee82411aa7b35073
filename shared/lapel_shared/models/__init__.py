"""Pretrained local models."""
