"""The read models for guilds and their archives."""
