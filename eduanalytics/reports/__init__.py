"""Files out. Every function returns the file's bytes, and users' text stays text in them."""
