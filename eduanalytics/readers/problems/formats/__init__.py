"""One module for each format in which a system exports its questions."""
