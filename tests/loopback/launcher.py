"""Runs the installed `pippish` command against a loopback Discord: launcher.py PORT ARGUMENTS..."""

import sys
from functools import partialmethod
from importlib.metadata import entry_points

import discord
import yarl


def launch(port, arguments):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    # discord.py waits 2 s for more servers to be announced, and on loopback they come at once.
    discord.AutoShardedClient.__init__ = partialmethod(
        discord.AutoShardedClient.__init__, guild_ready_timeout=0.3
    )
    [command] = entry_points(group="console_scripts", name="pippish")
    return command.load()(arguments)


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1], sys.argv[2:]))
