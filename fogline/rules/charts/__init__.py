"""The rules for charts."""
