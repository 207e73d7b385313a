"""Choosing a summary's sentences."""
