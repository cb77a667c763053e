"""The rules for the world itself: its land, heights, atlas, overlays, events and clock."""
