"""Which skills each question needs."""
