"""The parts that sentences are built from: rounded amounts, a reader's names for things, and whole statements."""
