"""/play: games against the bot, between members, and for a whole club."""
