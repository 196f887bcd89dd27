"""The coach of the open forms. One evaluator serves its hints, its tutor and its reviews."""
