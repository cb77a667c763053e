"""Shapes the natural world: heights, erosion, rivers and lakes, climate and terrain."""
