"""The bots for parlour."""
