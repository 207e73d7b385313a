"""The estimate: each skill moves away from the overall result only as far as its questions justify."""
