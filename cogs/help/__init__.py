"""/help, which a mention or a DM can ask for too."""
