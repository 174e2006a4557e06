"""How `steady` plays whist and bridge."""
