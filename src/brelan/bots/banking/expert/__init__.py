"""How `expert` plays against a bank, and holds one."""
