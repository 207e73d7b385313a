"""The parts of each page. No page imports another."""
