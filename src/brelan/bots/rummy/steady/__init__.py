"""How `steady` plays the rummy games."""
