"""From problems to the words that a topic model counts."""
