"""The rules for characters, their keys and their parties."""
