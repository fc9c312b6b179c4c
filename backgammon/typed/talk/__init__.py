"""Finds one kind of thing each in a sentence that a player has typed. `follow_up` puts them together."""
