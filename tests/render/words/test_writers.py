from pippish.render.words.blocks import (
    GAP,
    Bold,
    Code,
    Columns,
    Line,
    Note,
    Prose,
    Spoiler,
    Title,
    headline,
    labelled,
)
from pippish.render.words.markdown import as_plain_name, markdown
from pippish.render.words.terminal import plain_text

EVERY_BLOCK = [
    Line(("Solver: ", headline(Code("8/5*"), ["exact"]).text)),
    Spoiler(labelled([("No double", Bold("+0.7"))])),
    Title("8/5* 6/3*"),
    Columns([("8/5*", "best"), ("13/10", "−0.100")]),
    GAP,
    Line(("So ", Bold("take"), ".")),
    Note("Small print"),
    Prose("**Stored** `text`"),
]


def test_for_discord():
    assert markdown(EVERY_BLOCK).splitlines() == [
        "Solver: **`8/5*`** · exact",
        "||No double: **+0.7**||",
        r"## 8/5\* 6/3\*",
        "`8/5*     best`",
        "`13/10  −0.100`",
        "",
        "So **take**.",
        "-# Small print",
        "**Stored** `text`",
    ]


def test_for_the_terminal():
    assert plain_text(EVERY_BLOCK).splitlines() == [
        "Solver: 8/5* · exact",
        "No double: +0.7",
        "8/5* 6/3*",
        "8/5*     best",
        "13/10  −0.100",
        "",
        "So take.",
        "Small print",
        "Stored text",
    ]


def test_each_hidden_line_is_its_own_spoiler_inside_its_mark():
    assert markdown([Spoiler([Prose("## Take\n\n-# Small")])]).splitlines() == [
        "## ||Take||",
        "",
        "-# ||Small||",
    ]


def test_a_bare_address_in_a_name_is_no_link():
    assert as_plain_name("see discord.gg/abc") == r"see discord\.gg/abc"
    assert as_plain_name("www.discord.com/invite/abc") == r"www\.discord\.com/invite/abc"
    assert as_plain_name("J.R. Smith") == "J.R. Smith"
