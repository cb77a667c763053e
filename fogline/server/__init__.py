"""The web application: transport, and the running of one operation."""
