"""The correlated topic model, and how it is fitted."""
