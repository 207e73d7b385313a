"""Feedback that is written once and reused."""
