"""Pretrained local models: declared, downloaded, converted, loaded and unloaded here alone."""
