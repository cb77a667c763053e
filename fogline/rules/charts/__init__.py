"""The rules for charts: their shapes and scales, drawing and copying, forgery, names and stacking."""
