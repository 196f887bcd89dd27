"""Gains under the rules that reach across columns, with a module for each. Only the one in play is compiled.

Each has `prepare`, and a callback `write_gains` that gives exactly what `layout_value.evaluate` would, but for every
kind of card at once.
"""
