"""The parts of the Students page."""
