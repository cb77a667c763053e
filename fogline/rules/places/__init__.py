"""The rules for the places inside sites: opening a site, and a place's grid, tokens and outskirts."""
