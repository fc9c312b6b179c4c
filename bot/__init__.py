"""The running program: command line, client, workers and store. It knows of no one cog."""
