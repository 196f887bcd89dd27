"""`ordinary`, `novice` and `racer`: players made of habits."""
