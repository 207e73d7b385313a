"""Summaries scored against a reference."""
