"""The bots for poker."""
