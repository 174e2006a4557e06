"""The bots for the parlour games."""
