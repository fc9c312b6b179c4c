"""Work that outlasts a reply: the duties that the bot owes, and the long jobs that members watch."""
