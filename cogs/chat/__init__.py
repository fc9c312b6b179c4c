"""Answers what members post in chat: IDs, match files and follow-ups."""
