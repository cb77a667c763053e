"""Guilds and their archives."""
