"""The tables for the world itself, its atlas, its events and its clock."""
