"""The resolvers for characters, their keys and their parties."""
