"""Running an operation. Every executor here gives the same answer as graphql-core's own, the stock one.

- `paced` keeps a long operation from holding up others, and `size` bounds its answer.
- `compiled` answers lists of plain objects with generated code. `shapes` decides which fields of a selection
  can be compiled, and `codegen` turns those into one function. `by_parts` answers a `Table`.
  The stock executor runs every other field, and reports every error.
"""
