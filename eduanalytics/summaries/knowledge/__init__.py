"""The knowledge map."""
