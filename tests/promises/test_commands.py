"""Every released slash command, option and choice. A later release may add to them, or widen a range."""

from typing import NamedTuple

import pytest
from discord import AppCommandOptionType as Type


class Option(NamedTuple):
    type: Type
    required: bool = False
    choices: tuple = ()
    range: tuple[int, int] | None = None  # Of a number, or of a text's length.


def one_of(words):
    return Option(Type.string, choices=tuple(words.split()))


FLAG = Option(Type.boolean)
POSITION = Option(Type.string, required=True)
CHECKERS = Option(Type.string, required=True, range=(1, 60))
PIPS = Option(Type.integer, required=True, range=(1, 375))
ROLLS = Option(Type.integer, range=(1, 8))
KIND = one_of("cube benjamin epc koca match keith isight thorp trice percent pippish estimate pips")
LEVEL = one_of("easy medium hard")
BOARD = {"theme": one_of("classic midnight contrast"), "home": one_of("right left"), "reset": FLAG}
WHAT_IF = {
    "score": Option(Type.string, range=(1, 60)),
    "cube": one_of("centre roller opponent"),
    "cube_value": Option(Type.integer, choices=(1, 2, 4, 8, 16, 32, 64)),
}
RELEASED = {
    "Analyse position": {},
    "race": {"position": POSITION, **WHAT_IF, "play": Option(Type.string, range=(1, 60)), "private": FLAG},
    "bearoff": {"roller": CHECKERS, "opponent": CHECKERS, **WHAT_IF, "private": FLAG},
    "pips": {"roller": PIPS, "opponent": PIPS, "private": FLAG},
    "board": {"position": POSITION, "pips": FLAG, "private": FLAG},
    "quiz": {
        "kind": KIND,
        "level": LEVEL,
        "pips": FLAG,
        "public": FLAG,
        "minutes": Option(Type.integer, range=(1, 1440)),
        "position": Option(Type.string),
    },
    "daily setup": {
        "channel": Option(Type.channel, required=True),
        "time": Option(Type.string, required=True, range=(1, 20)),
        "timezone": Option(Type.string, required=True, range=(1, 60)),
        "kind": KIND,
        "level": LEVEL,
        "role": Option(Type.role),
    },
    "daily status": {},
    "daily queue": {"position": POSITION},
    "daily unqueue": {},
    "daily post-now": {},
    "daily pause": {},
    "daily resume": {},
    "daily off": {},
    "standings new-season": {},
    "standings remove": {"member": Option(Type.user, required=True)},
    "leaderboard": {"period": one_of("week month all"), "board": one_of("practice dailies")},
    "stats": {},
    "forget-me": {},
    "odds shots": {"distance": Option(Type.integer, range=(1, 24))},
    "odds entering": {},
    "odds rolls": {},
    "odds n-roll": {"roller": ROLLS, "opponent": ROLLS},
    "learn": {"method": one_of("pippish benjamin epc koca keith isight thorp trice percent kleinman")},
    "settings": {
        "channel": Option(Type.channel),
        "replies": one_of("open spoiler reveal off"),
        "live_match": FLAG,
        **BOARD,
    },
    "theme": BOARD,
    "help": {},
}
LATER_KINDS = one_of("play contact-cube contact-play wins shots entering")
ADDED_LATER = {
    "analyse": RELEASED["race"],
    "bearoff": RELEASED["bearoff"] | {"dice": Option(Type.string, range=(1, 60))},
    "score": {"score": Option(Type.string, required=True, range=(1, 60)), "private": FLAG},
    "quiz": {"kind": LATER_KINDS},
    "daily setup": RELEASED["daily setup"] | {"kind": LATER_KINDS},
    "daily extras": {"threads": FLAG, "results": FLAG, "weekly": FLAG},
    "learn": {"method": one_of("match pips shots entering")},
    "review": {"file": Option(Type.attachment, required=True), "private": FLAG},
    "Review match": {},
}

SITUATIONS = one_of("short bearing-in bearing-off saving-the-gammon")
ID_OR_PICTURE = {"position": Option(Type.string), "picture": Option(Type.attachment)}
ADDED_WITH_PICTURES_AND_RECORDS = {
    "analyse": ID_OR_PICTURE,
    "race": ID_OR_PICTURE,
    "matches": {},
    "quiz": {"kind": SITUATIONS, "daily": Option(Type.integer, range=(1, 99999))},
    "daily setup": {
        "kind": SITUATIONS,
        "level": one_of("any"),
        "no_role": FLAG,
        "marks": one_of("at-once at-the-close"),
    },
    "daily queue": {
        "caption": Option(Type.string, range=(1, 100)),
        "explanation": Option(Type.string, range=(1, 400)),
    },
    "learn": {"method": one_of("short bearing-in bearing-off gammon")},
    "settings": {"pictures": FLAG},
}


def synced_commands(tree):
    """Returns each command's options by name, as Discord is told of them."""
    found = {}
    for command in (each.to_dict(tree) for each in tree.get_commands()):
        options = command.get("options", [])
        subcommands = [each for each in options if each["type"] == Type.subcommand.value]
        for subcommand in subcommands:
            found[f"{command['name']} {subcommand['name']}"] = subcommand["options"]
        if not subcommands:
            found[command["name"]] = options
    return {name: {option["name"]: option for option in options} for name, options in found.items()}


@pytest.mark.parametrize("release", [RELEASED, ADDED_LATER, ADDED_WITH_PICTURES_AND_RECORDS])
async def test_every_released_command_takes_what_it_took(club, release):
    synced = synced_commands(club.env.bot.tree)
    assert synced.keys() >= release.keys()
    for command, released in release.items():
        required = {name for name, option in synced[command].items() if option["required"]}
        assert required <= {name for name, option in released.items() if option.required}, command
        for name, promised in released.items():
            option = synced[command][name]
            assert option["type"] == promised.type.value, (command, name)
            assert {each["value"] for each in option.get("choices", [])} >= set(promised.choices), name
            if promised.range:
                least, most = promised.range
                assert option.get("min_value", option.get("min_length", least)) <= least, (command, name)
                assert option.get("max_value", option.get("max_length", most)) >= most, (command, name)


async def test_analysis_can_be_installed_to_an_account_and_the_rest_cannot(club):
    tree = club.env.bot.tree
    portable = {
        each["name"]
        for each in (command.to_dict(tree) for command in tree.get_commands())
        if 1 in each["integration_types"] and set(each["contexts"]) == {0, 1, 2}
    }
    assert portable >= {
        "Analyse position",
        "race",
        "board",
        "pips",
        "bearoff",
        "odds",
        "help",
        "theme",
        "forget-me",
    }
    assert portable >= {"analyse", "score", "review", "Review match"}
    assert portable.isdisjoint({"quiz", "daily", "standings", "leaderboard", "stats", "learn", "settings"})
