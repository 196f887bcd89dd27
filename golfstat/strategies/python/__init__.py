"""A user's own strategy: a Python class in a file, which the compiled loop calls like any other."""
