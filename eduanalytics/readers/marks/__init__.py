"""Marks from any system's export or a hand-kept sheet."""
