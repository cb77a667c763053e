"""The game master's commands for the places inside sites: editing them and their tokens, export and import.

A player opens a site with `commands.observe.opening`.
"""
