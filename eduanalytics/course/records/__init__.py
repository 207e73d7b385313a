"""What a course holds. Each module declares one part's records and the functions that change them."""
