"""Quizzes, the daily puzzle and the standings."""
