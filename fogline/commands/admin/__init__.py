"""The game master's commands."""
