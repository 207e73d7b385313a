"""The parts of the topics page."""
