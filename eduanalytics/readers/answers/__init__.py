"""Written answers from exports, tables, submissions and pasted text."""
