"""The tables for charts."""
