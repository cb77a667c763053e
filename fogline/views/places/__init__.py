"""The read models for the places inside sites."""
