"""The read models for characters, their keys and their parties."""
