"""The game master's commands for the world as a whole.

They install and export a world, edit its tiles, areas, atlas and overlays, raise events, advance the clock,
and remove players' writing.
"""
