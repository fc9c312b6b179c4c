"""The bot's link to Discord: logging in, staying within its limits, and what it may do."""
