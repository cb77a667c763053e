"""The GraphQL types and inputs: plain data fields, each with its gate."""
