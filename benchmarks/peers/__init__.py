"""The same chunk query on other servers."""
