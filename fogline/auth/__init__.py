"""Tokens, scopes, gates, and who may read what."""
