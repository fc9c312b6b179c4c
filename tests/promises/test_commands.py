"""Every slash command, option and choice that the manual shows. A later release may add to them, or widen a range."""

from typing import NamedTuple

import pytest
from discord import AppCommandOptionType as Type

from pippish.cogs.shared.options import read_kind


class Option(NamedTuple):
    type: Type
    required: bool = False
    choices: tuple = ()
    range: tuple[int, int] | None = None  # Of a number, or of a text's length.


def one_of(words):
    return Option(Type.string, choices=tuple(words.split()))


FLAG = Option(Type.boolean)
POSITION = Option(Type.string, required=True)
ROLLS = Option(Type.integer, range=(1, 8))
KINDS = (
    "cube benjamin epc koca match keith isight thorp trice percent pippish estimate pips play contact-cube "
    "contact-play wins shots entering short bearing-in bearing-off saving-the-gammon"
)
TEXT = Option(Type.string)
LEVEL = one_of("easy medium hard")
BOARD = {"theme": one_of("classic midnight contrast"), "home": one_of("right left"), "reset": FLAG}
WHAT_IF = {
    "score": Option(Type.string, range=(1, 60)),
    "cube": one_of("centre roller opponent"),
    "cube_value": Option(Type.integer, choices=(1, 2, 4, 8, 16, 32, 64)),
}
RELEASED = {
    "Analyse position": {},
    "Review match": {},
    "analyse": {
        "position": TEXT,
        "picture": Option(Type.attachment),
        **WHAT_IF,
        "play": Option(Type.string, range=(1, 60)),
        "private": FLAG,
    },
    "score": {"score": Option(Type.string, required=True, range=(1, 60)), "private": FLAG},
    "review": {"file": Option(Type.attachment, required=True), "private": FLAG},
    "matches": {},
    "board": {"position": POSITION, "pips": FLAG, "private": FLAG},
    "quiz": {
        "kind": TEXT,
        "level": LEVEL,
        "pips": FLAG,
        "public": FLAG,
        "minutes": Option(Type.integer, range=(1, 1440)),
        "position": TEXT,
        "daily": Option(Type.integer, range=(1, 99999)),
    },
    "daily setup": {
        "channel": Option(Type.channel),
        "time": Option(Type.string, range=(1, 20)),
        "timezone": Option(Type.string, range=(1, 60)),
        "kind": TEXT,
        "level": LEVEL,
        "role": Option(Type.role),
        "no_role": FLAG,
        "marks": one_of("at-once at-the-close"),
    },
    "daily status": {},
    "daily queue": {
        "position": TEXT,
        "caption": Option(Type.string, range=(1, 100)),
        "explanation": Option(Type.string, range=(1, 400)),
    },
    "daily extras": {"threads": FLAG, "results": FLAG, "weekly": FLAG},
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
    "learn": {
        "method": one_of(
            "pippish benjamin epc koca keith isight thorp trice percent kleinman match pips shots "
            "entering short bearing-in bearing-off gammon"
        )
    },
    "settings": {
        "channel": Option(Type.channel),
        "replies": one_of("open spoiler reveal off"),
        "live_match": FLAG,
        "pictures": FLAG,
        **BOARD,
    },
    "theme": BOARD,
    "help": {},
    "play": {
        "opponent": Option(Type.user),
        "length": Option(Type.integer, range=(0, 25)),
        "level": one_of("20 12 6 best"),
        "position": TEXT,
    },
    "result": {"opponent": Option(Type.user, required=True), "score": Option(Type.string, range=(1, 30))},
    "club": {},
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


async def test_every_released_command_takes_what_it_took(club):
    synced = synced_commands(club.env.bot.tree)
    assert synced.keys() >= RELEASED.keys()
    for command, released in RELEASED.items():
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


@pytest.mark.parametrize("kind", KINDS.split())
def test_every_released_kind_of_puzzle_can_be_asked_for(kind):
    assert read_kind(kind) == kind


async def test_analysis_can_be_installed_to_an_account_and_the_rest_cannot(club):
    tree = club.env.bot.tree
    portable = {
        each["name"]
        for each in (command.to_dict(tree) for command in tree.get_commands())
        if 1 in each["integration_types"] and set(each["contexts"]) == {0, 1, 2}
    }
    assert portable >= {
        "Analyse position",
        "board",
        "odds",
        "help",
        "theme",
        "forget-me",
    }
    assert portable >= {"analyse", "score", "review", "Review match"}
    assert portable.isdisjoint({"quiz", "daily", "standings", "leaderboard", "stats", "learn", "settings"})


async def test_the_keys_of_an_export(club):
    await club.answer(await club.command("quiz", kind="koca"), right=True)
    await club.command("quiz", kind="koca")
    await club.command("theme", theme="midnight")
    held = await club.export()
    assert held.keys() >= {"member", "answers", "unanswered", "board", "standings"}
    assert held["answers"][0].keys() >= {
        "server",
        "mode",
        "kind",
        "xgid",
        "answer",
        "loss",
        "correct",
        "answered_at",
    }
    assert held["unanswered"][0].keys() >= {"server", "mode", "kind"}
    assert held["board"][0].keys() >= {"theme", "home"}
