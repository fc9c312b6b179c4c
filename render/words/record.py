"""A player's record over many matches, and the summary of several matches that were reviewed together."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from pippish.backgammon.matches.record import FEWEST_FOR_A_TREND, FEWEST_MATCHES, Performance, Record
from pippish.backgammon.matches.review import Judge, Review
from pippish.backgammon.matches.stages import CubeSlip, Stage, Weakness
from pippish.backgammon.phrases import counted
from pippish.backgammon.pr import total

from .blocks import GAP, Block, Bold, Columns, Line, Name, Note, Text, Title
from .figures import shortened, signed
from .markdown import markdown
from .review import final_score, in_parts, pr_of

WEAKNESS_NAMES: dict[Weakness, str] = {
    Stage.OPENING: "Opening",
    Stage.MIDDLE_GAME: "Middle game",
    Stage.HOLDING: "Holding",
    Stage.BEARING_IN: "Bearing in",
    Stage.RACE: "Race",
    CubeSlip.MISSED_DOUBLE: "Missed doubles",
    CubeSlip.WRONG_DOUBLE: "Wrong doubles",
    CubeSlip.WRONG_TAKE: "Wrong takes",
    CubeSlip.WRONG_PASS: "Wrong passes",
}
_MOST_LISTED = 6
_ROOM_FOR_A_NAME, _ROOM_FOR_A_FILE, _ROOM_FOR_FAULTS = 20, 40, 500  # Characters.


def matches(count: int) -> str:
    return "1 match" if count == 1 else f"{count:,} matches"


def overview(record: Record) -> list[Block]:
    return [
        Title(f"PR {pr_of(record.totals.overall)} in {matches(len(record.performances))}"),
        Note(in_parts(record.totals)),
        _trend(record),
        *_results(record),
    ]


def _trend(record: Record) -> Line:
    if not (trend := record.trend):
        return Line(f"A trend needs {FEWEST_MATCHES} matches and {FEWEST_FOR_A_TREND:,} decisions.")
    verdict = ("Improving" if trend.is_better else "Slipping") if trend.is_clear else "No clear trend"
    later = (
        f"PR {pr_of(trend.later)} in the last {trend.matches} matches ({trend.later.decisions:,} decisions)"
    )
    earlier = f"{pr_of(trend.earlier)} before that ({trend.earlier.decisions:,})"
    return Line((Bold(f"{verdict}:"), f" {later}, against {earlier}."))


def _results(record: Record) -> list[Block]:
    if not (
        results := [performance.won for performance in record.performances if performance.won is not None]
    ):
        return []
    parts = [
        f"{sum(found)} of {len(found)} with the {which} luck"
        for which, luckier in (("better", True), ("worse", False))
        if (found := record.results(luckier=luckier))
    ]
    return [
        Line((Bold(f"Won {sum(results)} of {len(results)}"), f": {', and '.join(parts)}." if parts else "."))
    ]


def where_it_goes(record: Record) -> list[Block]:
    lost = total(record.stages.values()).loss or 1
    stages = [
        (WEAKNESS_NAMES[stage], f"{tally.loss / lost:.0%}", pr_of(tally), str(tally.decisions))
        for stage, tally in record.stages.items()
    ]
    slips = [
        (WEAKNESS_NAMES[slip], str(tally.decisions), f"{tally.loss:.2f}")
        for slip, tally in record.slips.items()
    ]
    claims: list[Block] = [_claim(record, weakness) for weakness in record.weaknesses]
    decisions = counted(record.totals.overall.decisions, "decision")
    return [
        Title("Where the equity goes"),
        *(claims or [Line(f"In {decisions}, no weakness stands clear of chance.")]),
        Columns([("Phase", "Loss", "PR", "Count"), *stages]),
        GAP,
        Columns([("Cube", "Times", "Lost"), *slips]),
        Note("The count is of decisions. Holding includes back games, and bearing in is against contact."),
    ]


def _claim(record: Record, weakness: Weakness) -> Line:
    if isinstance(weakness, Stage):
        inside, outside = record.stages[weakness], total(record.apart_from(weakness))
        why = f"PR {pr_of(inside)} in {inside.decisions:,} decisions, against {pr_of(outside)} elsewhere"
    else:
        ours, opposite = record.slips[weakness].decisions, record.slips[weakness.opposite].decisions
        why = f"{ours} in {record.totals.cube.decisions:,} cube decisions, against {opposite} the other way"
    return Line((Bold(f"{WEAKNESS_NAMES[weakness]}:"), f" {why}."))


def short_day(day: str) -> str:
    when = date.fromisoformat(day)
    return f"{when.day} {when:%b %Y}"


def result_of(performance: Performance) -> str:
    """Sums a match up in plain text, without the opponent's name."""
    outcome = {True: "won ", False: "lost ", None: ""}[performance.won] + final_score(
        performance.score, performance.length
    )
    luck = [] if performance.luck is None else [f"net luck {signed(performance.luck, 1)}"]
    return " · ".join([f"PR {pr_of(performance.totals.overall)}", outcome, *luck])


def listed(performance: Performance) -> list[Block]:
    return [
        Line((f"{short_day(performance.day)} v ", Bold(_short(performance.opponent)))),
        Note(result_of(performance)),
    ]


def most_frequent_player(reviews: Sequence[Review]) -> str:
    return Counter(name for review in reviews for name in review.heading.players).most_common(1)[0][0]


def batch_summary(reviews: Sequence[Review]) -> list[Block]:
    """Sums up for the player who is in most of the matches. It draws on these matches alone."""
    blocks: list[Block] = [Title(f"{matches(len(reviews))} reviewed")]
    name = most_frequent_player(reviews)
    theirs = [each for each in reviews if name in each.heading.players]
    if len(theirs) > 1:
        record = Record([Performance.of(each, each.heading.players.index(name)) for each in theirs])
        rating = f": PR {pr_of(record.totals.overall)} in {matches(len(theirs))}"
        blocks += [Line((Bold(Name(name)), rating)), Note(in_parts(record.totals)), *_results(record)]
    blocks += [
        Note((f"{number}. ", _in_a_line(each))) for number, each in enumerate(reviews[:_MOST_LISTED], 1)
    ]
    if len(reviews) > _MOST_LISTED:
        blocks.append(Note(f"The menu has these and {len(reviews) - _MOST_LISTED} more."))
    if any(each.judge is Judge.SOLVER for each in reviews):
        blocks.append(Note("Without the engine, some of these PRs are for races alone."))
    return blocks


def _in_a_line(review: Review) -> Text:
    heading = review.heading
    first, second = (
        (_short(name), f" {pr_of(totals.overall)}")
        for name, totals in zip(heading.players, review.totals, strict=True)
    )
    return (first, " v ", second, f" · {final_score(heading.score, heading.length)}")


def _short(name: str) -> Name:
    return Name(shortened(name, _ROOM_FOR_A_NAME))


def files_left_out(faults: Sequence[tuple[str, str]]) -> list[Block]:
    """Names the files that share each fault. `faults` has a file's name and a sentence for each."""
    blocks: list[Block] = []
    room, unnamed = _ROOM_FOR_FAULTS, 0
    for fault in dict.fromkeys(fault for _, fault in faults):
        names: list[Text] = []
        room -= len(fault)
        for name in (name for name, its_fault in faults if its_fault == fault):
            room -= len(markdown([Line(Name(name[-_ROOM_FOR_A_FILE:]))])) + 2
            if room < 0:
                unnamed += 1
            else:
                names += [", ", Name(name[-_ROOM_FOR_A_FILE:])]
        if names:
            blocks.append(Note(("Left out ", *names[1:], f". {fault}")))
    return [*blocks, Note(f"I also left out {counted(unnamed, 'other file')}.")] if unnamed else blocks


def reviews_pushed_out(count: int, most: int) -> list[Block]:
    if not count:
        return []
    dropped = "oldest review" if count == 1 else f"{count} oldest reviews"
    return [
        Note(
            f"I keep a member's latest {most} reviews, so their {dropped} made room. Their record is unchanged."
        )
    ]
