"""Making, copying, passing on and using up charts."""
