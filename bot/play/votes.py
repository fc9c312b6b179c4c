"""Closes the club's vote: makes its choice, and says what the engine thought."""

from collections import Counter
from dataclasses import replace
from functools import partial

from pippish.backgammon.matches.grades import loss_in
from pippish.render.words.markdown import markdown
from pippish.render.words.play import last_vote

from ..context import Context
from ..models.tables import Ballot, GameTable

_MOST_GRADED = 12


async def close_vote(context: Context, table: GameTable, ballots: list[Ballot], now: float) -> GameTable:
    """A tie goes to the choice that had a vote first."""
    referee, analyst, requester = table.referee, context.analyst, context.requester
    tally = Counter(ballot.act for ballot in ballots).most_common()
    turns = {act: turn for act, _ in tally[:_MOST_GRADED] if (turn := referee.turn_of(act))}
    plays = tuple(turn.play for turn in turns.values() if turn.play)
    analysis = await analyst.analyse(referee.game.position, requester, plays)
    losses = {act: loss_in(analysis, turn) for act, turn in turns.items()}
    comparison = (
        await analyst.compare_plays(replace(analysis, named=analysis.named[:1]), requester) if plays else None
    )
    commentary = markdown(last_vote(tally, losses, analysis, comparison))
    after = await context.in_thread(partial(table.after, tally[0][0], now))
    return await context.store.game_tables.save(
        replace(after, commentary=commentary), now, {act.code: loss for act, loss in losses.items()}
    )
