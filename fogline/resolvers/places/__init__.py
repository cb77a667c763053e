"""The resolvers for the places inside sites."""
