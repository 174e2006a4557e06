"""The bots for bezique."""
