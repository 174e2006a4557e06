"""The bots for tricks."""
