"""Fitted topics as an instructor sees them: named, sorted and edited."""
