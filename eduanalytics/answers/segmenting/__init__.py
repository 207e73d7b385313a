"""Cutting answers into segments."""
