"""What the whist games are built from, and what bots and analysis may know of them."""
