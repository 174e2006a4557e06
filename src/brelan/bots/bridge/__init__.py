"""The bots for bridge."""
