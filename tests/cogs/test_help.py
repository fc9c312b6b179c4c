async def test_help_names_every_command(club):
    text = (await club.command("help")).content
    names = [command.name for command in club.env.bot.tree.get_commands() if command.name != "help"]
    assert not [name for name in names if name not in text]
