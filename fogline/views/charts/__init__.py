"""The read models for charts."""
