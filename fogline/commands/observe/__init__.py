"""The only commands through which the truth reaches a player."""
