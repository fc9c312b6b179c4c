"""Sets of puzzles, votes, and the records and leaderboards that come of them."""
