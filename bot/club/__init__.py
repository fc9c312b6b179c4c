"""The club: its results, its ladder and its competitions."""
