"""Which Golf should we play? Candidates, their profiles, the search among them, and its report."""
