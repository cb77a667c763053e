"""The use cases that change the game. Each loads, applies the rules and saves, in one transaction.

`game` runs commands, `due` runs the ones that the clock triggers, and `limits` counts a character's quotas.
The rest are in feature folders. The game master's commands are mostly in `world` and in each feature's
`admin.py`. Only `observe` copies the truth to a player.
"""
