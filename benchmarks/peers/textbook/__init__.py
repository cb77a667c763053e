"""Strawberry as its documentation teaches it: permission classes, and a DataLoader a field."""
