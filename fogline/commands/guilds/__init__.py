"""Commands for guilds: their members, their archives, and ending a guild."""
