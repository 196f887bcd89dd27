"""A blank score sheet, to print or to fill in on a computer."""
