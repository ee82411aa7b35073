"""Fakes and shorthands that several test files use."""
