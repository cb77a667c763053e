"""The commands for the places inside sites."""
