"""A file or several from each student, loose or in a zip."""
