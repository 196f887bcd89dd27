"""A file for each question that golfstat answers. Keywords are named as the command line's options are."""
