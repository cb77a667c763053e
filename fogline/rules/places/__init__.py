"""The rules for the places inside sites."""
