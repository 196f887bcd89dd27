"""One function for each question. Each is both a part of the Python API and what its Typer command calls."""
