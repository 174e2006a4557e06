"""How `expert` plays the Bezique family."""
