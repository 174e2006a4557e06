"""How `expert` plays patience."""
