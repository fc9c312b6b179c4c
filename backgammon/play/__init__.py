"""Playing a match: its referee, its dice and the bot as an opponent."""
