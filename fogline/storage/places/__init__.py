"""The tables for the places inside sites."""
