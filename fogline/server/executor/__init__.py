"""Running an operation. `paced` keeps it from holding up others, and `answers` bounds its size.

On top of that lies a compiled executor for lists of gated objects, which answers exactly as the stock one
does. `shapes` decides which of a selection's fields can be compiled, `codegen` turns those into one function,
and `compiled` hooks that into graphql-core, which still runs every other field and reports every error.
"""
