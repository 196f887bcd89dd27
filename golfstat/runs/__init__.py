"""The plan of a run, and the folder that stores it with its sums and rows."""
