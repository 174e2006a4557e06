"""The every-game suite, behind `brelan check`. docs/checking.md lists its checks.

Keep this file free of imports: `brelan` imports it at start-up, so that the subpackage never
replaces the function `brelan.check`.
"""
