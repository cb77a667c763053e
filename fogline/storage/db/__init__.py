"""Connections, transactions, the repository and notifications. Nothing here is about one feature."""
