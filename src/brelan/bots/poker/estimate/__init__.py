"""The expert's arithmetic for games of bet and showdown. It is imported at the first decision.

`story` reads the betting, and `habits` says how likely each bet is from each hand. From those,
`studs`, `draws` and `whole_deals` weigh what every rival may hold, and `prices` values the moves.
"""
