"""How `expert` plays whist and bridge."""
