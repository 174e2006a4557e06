"""Games for the family table."""
