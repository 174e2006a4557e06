"""The bots for the banking games."""
