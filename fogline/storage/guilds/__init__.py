"""The tables for guilds and their archives."""
