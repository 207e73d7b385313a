"""A rubric, the grades given by it, and what to grade next."""
