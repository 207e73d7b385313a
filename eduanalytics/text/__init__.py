"""Sentences, words and phrasing, shared by every system. Import the module you need: some load slowly."""
