"""The parts of the Study page, and the joins that other pages show. Importing any of them loads all four systems."""
