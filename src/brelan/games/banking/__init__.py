"""Games played against a bank."""
