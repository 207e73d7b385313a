"""The server, its visitors, and one browser tab's session."""
