"""The commands for characters, their keys and their parties."""
