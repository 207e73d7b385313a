"""The SQLite file of a course, and where such files are kept."""
