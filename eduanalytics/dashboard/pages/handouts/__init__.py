"""The parts of the Handouts page."""
