"""The parts of the Add files page."""
