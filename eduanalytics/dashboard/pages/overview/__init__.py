"""The parts of the opening page."""
