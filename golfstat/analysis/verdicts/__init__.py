"""Every verdict on a run: what is clear, what is tiny, what is best and who ranks first. Reports only word them."""
