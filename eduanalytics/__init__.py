"""Skill profiles, topics, summaries and feedback for a class."""

from eduanalytics.errors import InputError

__all__ = ["InputError"]
