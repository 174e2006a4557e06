"""What the banking games are built from, and what bots and analysis may know of them."""
