"""What a table looks like: its challenge, a turn, a play in the making, and its end."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle, SelectOption

from pippish.backgammon.phrases import counted
from pippish.backgammon.play.acts import Act, Verb
from pippish.backgammon.play.by_checker import part_play
from pippish.backgammon.plays import Play, play_of
from pippish.backgammon.position import Colour, Position
from pippish.bot.club.ladder import Ladder
from pippish.bot.context import Context
from pippish.bot.models.tables import Ending, GameTable, Sitter
from pippish.bot.play.aftermath import mat_file
from pippish.render import alt_text
from pippish.render.board.drawing import table_png
from pippish.render.words import play as words
from pippish.render.words.blocks import Block, Bold, Code, Line, Name, Note, Prose, Text
from pippish.render.words.club import rating_changes
from pippish.render.words.markdown import markdown

from ..shared.button import LONGEST_MENU, Link
from ..shared.feature import now
from ..shared.message import Card, Document, Picture
from .buttons import (
    AnswerChallenge,
    AskToResign,
    MakeChoice,
    MoveChecker,
    PlayAgain,
    ReviewTable,
    ShowTable,
    TypeTurn,
    UndoMove,
)

_MOST_MOVES_OFFERED = 15
_BEST_VOTERS = 3
_WHY_IT_ENDED = {
    Ending.RESIGNED: " has resigned.",
    Ending.OUT_OF_TIME: " has run out of time.",
    Ending.LEFT: " has left the server.",
    Ending.FORGOTTEN: " has deleted their data, which ends their games.",
}
_WITH_NO_WINNER = {
    Ending.THREAD_DELETED: "The game's thread was deleted, so it ends with no result.",
    Ending.IDLE: "Nobody has moved for two weeks, so the game ends with no result.",
}


def terms_of(table: GameTable) -> str:
    return words.terms_of(table.terms.length, is_from_a_position=table.terms.start is not None)


def _commitment(table: GameTable) -> Note:
    return Note(
        ("The dice are fixed by a seed that I show at the end. Its SHA-256 is ", Code(table.dice.commitment))
    )


def opening_card(table: GameTable) -> Card:
    """Shows the hash, before any die has been rolled."""
    white, black = table.seats
    if not table.is_between_members:
        opponent = f"Pippish, at {table.terms.strength.label}"
        who = "The club plays" if table.is_the_clubs else "You play"
        return Card(markdown([Line(f"{who} {terms_of(table)} against {opponent}."), _commitment(table)]))
    whom = f"<@{black.member}>" if black.member else "anyone"
    blocks: list[Block] = [Line((Bold(Name(white.name)), f" challenges {whom} to {terms_of(table)}."))]
    if table.ending is Ending.CALLED_OFF:
        return Card(markdown([*blocks, Line("It was called off.")]))
    if table.has_begun:
        return Card(
            markdown(
                [
                    *blocks,
                    Line((Name(black.name), f" accepts. Watch it in <#{table.venue}>.")),
                    _commitment(table),
                ]
            )
        )
    rated = "It is rated. " if table.is_a_usual_match else ""
    blocks.append(
        Note(
            f"{rated}Each turn has a day, and each player a bank of three more. "
            f"The challenge expires <t:{table.deadline:.0f}:R>."
        )
    )
    buttons = [
        AnswerChallenge(table.id, 1).link("Accept", ButtonStyle.success),
        AnswerChallenge(table.id, 0).link("Decline" if black.member else "Withdraw"),
    ]
    return Card(markdown([*blocks, _commitment(table)]), buttons=buttons, pings=table.members[1:])


def _reader(table: GameTable) -> Colour:
    """Each player always sees their own side at the bottom, with the numbers that their plays use."""
    if table.is_between_members:
        return table.referee.to_act or Colour.WHITE
    return Colour.BLACK if table.seats[0].sitter is Sitter.BOT else Colour.WHITE


async def _picture(context: Context, table: GameTable, so_far: Play | None = None) -> Picture:
    game, settings = table.referee.game, (await context.disclosure()).settings
    position = game.position
    arrows = next(((turn.position, turn.play) for turn in reversed(game.turns) if turn.play), None)
    if so_far and so_far.moves:
        arrows = position, so_far
        position = replace(
            position,
            roller=so_far.roller,
            opponent=so_far.opponent,
            dice=position.dice if any(so_far.roller[1:]) else None,
        )
    draw = partial(
        table_png,
        position,
        _reader(table),
        table.names,
        arrows,
        theme=settings.theme,
        home_on_left=settings.home_on_left,
    )
    return Picture(await context.unmetered.in_thread(draw), alt_text(position))


async def table_card(context: Context, table: GameTable) -> Card:
    blocks: list[Block] = [
        *([Prose(table.commentary)] if table.commentary else []),
        *await context.unmetered.in_thread(partial(words.story, table.referee, table.names, _reader(table))),
    ]
    if not (seat := table.to_act):
        return await _end_card(context, table, blocks)
    picture, score = await _picture(context, table), words.score_line(table.referee, table.names)
    if seat.sitter is Sitter.BOT:
        text = markdown([*blocks, Line("I could not move just now. Nothing is lost."), score])
        return Card(text, picture, [ShowTable(table.id).link("Continue", ButtonStyle.primary)])
    asked = words.to_decide(table.referee)
    if table.is_private:
        blocks += [Line(Bold(asked.capitalize())), score]
        blocks.append(
            _commitment(table) if table.step < 5 else Note(("Dice ", Code(f"{table.dice.commitment[:16]}…")))
        )
    elif table.is_the_clubs:
        closes = (
            f"Votes are secret, and can be changed until they close <t:{table.vote_closes_at(now()):.0f}:R>."
        )
        blocks += [Line(Bold(f"The club votes: {asked}")), score, Note(closes)]
    else:
        blocks += [
            Line((f"<@{seat.member}> ", Bold(asked))),
            score,
            Note(f"Your time runs out <t:{table.deadline:.0f}:R>."),
        ]
    card = await context.unmetered.in_thread(partial(_with_choices, Card(markdown(blocks), picture), table))
    return replace(
        card,
        pings=[seat.member]
        if seat.member and table.is_between_members and not table.referee.has_just_acted
        else [],
    )


def _with_choices(card: Card, table: GameTable) -> Card:
    at, position, choices = (table.id, table.step), table.referee.game.position, table.referee.choices
    resign = (
        []
        if table.referee.game.resignation
        else [AskToResign(*at).link("Stop" if table.is_the_clubs else "Resign")]
    )
    if choices[0].verb is not Verb.PLAY:
        buttons = [
            MakeChoice(*at, act.code).link(words.label_of(act, position), ButtonStyle.primary)
            for act in choices
        ]
        return replace(card, buttons=buttons, second_row=resign)
    others = [TypeTurn(*at).link("Type it"), *resign]
    if len(choices) > LONGEST_MENU:
        return replace(card, buttons=_next_moves(table, play_of(position, [])), second_row=others)
    by_checker = MoveChecker(*at, Act(Verb.PLAY).code).link("One checker at a time")
    return replace(card, menus=[_menu(table, choices, "Choose your play")], second_row=[by_checker, *others])


def _menu(table: GameTable, plays: list[Act], placeholder: str) -> Link:
    position = table.referee.game.position
    options = [SelectOption(label=words.label_of(act, position), value=act.code) for act in plays]
    return MakeChoice(table.id, table.step).menu(placeholder, options)


def _next_moves(table: GameTable, so_far: Play) -> list[Link]:
    """If there are too many for one message, those of the lower die are left for later wherever that loses no play."""
    position = table.referee.game.position
    onward = part_play(position, so_far).onward
    if len(onward) > _MOST_MOVES_OFFERED:
        first = [play for play in onward if play.moves[-1].die == onward[0].moves[-1].die]
        reached = set[Play]().union(*(part_play(position, play).endings for play in first))
        onward = [*first, *(play for play in onward if not part_play(position, play).endings <= reached)]
    return [
        MoveChecker(table.id, table.step, Act.of(play).code).link(
            _move_label(play, position), ButtonStyle.primary
        )
        for play in sorted(onward, key=lambda play: (-play.moves[-1].start, -play.moves[-1].end))
    ]


def _move_label(play: Play, position: Position) -> str:
    move = play.moves[-1]
    written = str(replace(play, moves=(move,)))
    return f"{written} ({move.die})" if move.die > move.start - move.end else written


async def by_checker_card(context: Context, table: GameTable, act: Act) -> Card:
    position, at = table.referee.game.position, (table.id, table.step)
    so_far = act.play_in(position)
    part = await context.unmetered.in_thread(partial(part_play, position, so_far))
    made: Text = (" So far: ", Code(str(so_far))) if so_far.moves else ""
    text = markdown([Line((Bold(words.to_decide(table.referee)), made))])
    back = (
        UndoMove(*at, Act(Verb.PLAY, act.numbers[:-2]).code).link("Undo")
        if so_far.moves
        else ShowTable(table.id).link("Back")
    )
    card = Card(text, await _picture(context, table, so_far), second_row=[back])
    if not part.onward:
        whole = next(each for each in table.referee.choices if each.play_in(position) == so_far)
        return replace(card, buttons=[MakeChoice(*at, whole.code).link("Confirm", ButtonStyle.success)])
    buttons = await context.unmetered.in_thread(partial(_next_moves, table, so_far))
    if not so_far.moves or len(part.endings) > LONGEST_MENU:
        return replace(card, buttons=buttons)
    endings = [each for each in table.referee.choices if each.play_in(position) in part.endings]
    return replace(card, buttons=buttons, menus=[_menu(table, endings, "Or choose the whole play")])


async def _end_card(context: Context, table: GameTable, story: list[Block]) -> Card:
    referee, dice, blocks = table.referee, table.dice, list(story)
    assert table.ending
    if loser := referee.forfeited_by:
        blocks = [Line((Name(table.names[loser.seat]), _WHY_IT_ENDED[table.ending]))]
    if winner := referee.winner:
        score = referee.match.score[:: -1 if winner.seat else 1]
        is_a_match = referee.match.winner and not referee.is_one_game
        blocks.append(
            Line(
                (
                    "🏆 ",
                    Bold(
                        (
                            Name(table.names[winner.seat]),
                            " wins {}–{}".format(*score) if is_a_match else " wins",
                        )
                    ),
                )
            )
        )
    else:
        blocks = [Line(_WITH_NO_WINNER[table.ending])]
    if result := await context.store.results.of_table(table.id, table.server):
        blocks += rating_changes(result.id, (await Ladder.of(context)).named_ratings(result.players))
    if voters := await context.store.ballots.best_voters(table.id, _BEST_VOTERS):
        blocks.append(Line(Bold("The best votes")))
        blocks += [
            Line((Name(name), f" · PR {tally.pr:.1f} in {counted(tally.decisions, 'vote')}"))
            for name, tally in voters
        ]
    pings = table.members if table.is_between_members else []
    check = f"pippish dice {dice.seed.hex()} {dice.message}"
    blocks.append(Note(("This checks the dice: ", Code(check), *(f" <@{member}>" for member in pings))))
    buttons = [PlayAgain(table.id).link("Play again", ButtonStyle.success)]
    if table.is_between_members:
        buttons = [ShowTable(table.id, "end").link("Final board")]
    if table.is_private and referee.so_far.games:
        buttons.insert(0, ReviewTable(table.id).link("Review: PR and luck", ButtonStyle.primary))
    if table.is_private and table.joins_the_record:
        blocks.append(Note("This match joins your record in `/matches`."))
    file = Document(f"pippish-{table.id}.mat", await context.in_thread(partial(mat_file, table)))
    return Card(
        markdown(blocks),
        await _picture(context, table),
        buttons,
        pings=pings,
        document=file if referee.so_far.games else None,
    )
