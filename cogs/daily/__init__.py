"""Posts the daily puzzle and what follows it, and closes every puzzle that a channel shares."""
