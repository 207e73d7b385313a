"""Problem banks and exam papers."""
