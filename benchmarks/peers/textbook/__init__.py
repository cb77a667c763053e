"""Strawberry as a careful team would write it: one DataLoader for the chunk, and a permission a field."""
