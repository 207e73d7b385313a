"""The parts of the Answers page."""
