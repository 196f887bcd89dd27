"""What is made of the games on some score sheets: standings, luck and skill, and their report."""
