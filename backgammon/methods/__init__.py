"""Ways to count a race at the board, one in each file."""
