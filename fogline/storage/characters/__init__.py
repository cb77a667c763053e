"""The tables for characters, their keys and their parties."""
