"""Every field that loads or changes something. Thin: no rules, no SQL."""
