from pippish.render.words.blocks import GAP, Bold, Code, Headline, Line, Note, Plays, Prose, Spoiler, Table
from pippish.render.words.markdown import markdown
from pippish.render.words.terminal import plain_text

EVERY_BLOCK = [
    Headline(Code("8/5*"), ["exact"], source="Solver"),
    Spoiler([Table([("No double", Bold("+0.7"))])]),
    Plays([("8/5*", "best")], numbered=True),
    Plays([("8/5", "2/36")]),
    GAP,
    Line(("So ", Bold("take"), ".")),
    Note("Small print"),
    Prose("**Stored** `text`"),
]


def test_for_discord():
    assert markdown(EVERY_BLOCK).splitlines() == [
        "Solver: **`8/5*`** · exact",
        "||No double: **+0.7**||",
        "1. `8/5*` best",
        "`8/5` 2/36",
        "",
        "So **take**.",
        "-# Small print",
        "**Stored** `text`",
    ]


def test_for_the_terminal():
    assert plain_text(EVERY_BLOCK).splitlines() == [
        "Solver: 8/5* · exact",
        "No double: +0.7",
        "1. 8/5* best",
        "8/5 2/36",
        "",
        "So take.",
        "Small print",
        "Stored text",
    ]
