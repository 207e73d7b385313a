"""The forms that a table of questions and skills comes in."""
