"""The bots for patience, and the coach's answers about it."""
