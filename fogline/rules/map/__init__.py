"""The rules for what a map knows: its records, how they are made, age and merge, and its leads and routes."""
