"""How `steady` plays against a bank, and holds one."""
