"""How `expert` plays the rummy games."""
