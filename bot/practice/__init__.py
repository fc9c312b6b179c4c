"""The rules of quizzes and the daily: which puzzle comes when, and how it counts."""
