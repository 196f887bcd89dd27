"""A guide to one table: finding its tips, measuring them and the game, and the page that tells of it."""
