"""Checking, limiting and running one GraphQL operation, whichever transport it came by."""
