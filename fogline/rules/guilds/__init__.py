"""The rules for guilds and their archives."""
