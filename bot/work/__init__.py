"""Everything that is too slow for the event loop, and the queue in front of it."""
