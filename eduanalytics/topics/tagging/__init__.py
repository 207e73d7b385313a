"""Skill tags for problems, learnt from those that have them."""
