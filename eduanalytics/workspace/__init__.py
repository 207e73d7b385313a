"""A course at work."""
