"""An exam's marks from any export or hand-kept sheet."""
