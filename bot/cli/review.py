"""`pippish review`: a match's review, or its turns, with no token."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

from pippish.backgammon.dice import roll_name
from pippish.backgammon.matches.json import review_as_json, turn_as_json
from pippish.backgammon.matches.match import Match, MatchError
from pippish.backgammon.matches.review import Review
from pippish.render.words import review as words
from pippish.render.words.blocks import GAP, Block, Line, Prose
from pippish.render.words.figures import progress_bar
from pippish.render.words.terminal import plain_text

from ..config import engine_use
from ..reviews.files import HOW_TO_EXPORT, LARGEST_MATCH_FILE, MatchFile, read_match_file
from ..reviews.grading import review_match
from ..work.analyst import lone_analyst


@dataclass(frozen=True)
class ReviewCommand:
    as_json: bool
    only_list: bool
    use_engine: bool

    async def run(self, path: Path) -> int:
        """Returns the exit status."""
        try:
            match, stored_review = _read(path)
        except MatchError as fault:
            sentence = plain_text([Prose(str(fault))])
            if self.as_json:
                print(json.dumps({"error": sentence}))
            else:
                print(sentence, file=sys.stderr)
            return 1
        if self.only_list:
            self._list(match)
        else:
            self._show(stored_review if stored_review and not self.use_engine else await _judged(match))
        return 0

    def _list(self, match: Match) -> None:
        for turn in match.turns:
            if self.as_json:
                print(json.dumps(turn_as_json(turn)))
            else:
                dice = f"{roll_name(turn.position.dice)} " if turn.position.dice else ""
                player = match.heading.players[turn.player]
                print(f"{turn.position.to_xgid()}  game {turn.game}, {player}: {dice}{turn.made!s}")
        for note in match.heading.notes:
            print(note, file=sys.stderr)

    def _show(self, review: Review) -> None:
        if self.as_json:
            print(json.dumps(review_as_json(review)))
            return
        blocks: list[Block] = [*words.summary(review), *words.notes(review.heading)]
        for error in review.errors:
            blocks += [GAP, words.error_in_a_line(review.heading, error), Line(error.turn.position.to_xgid())]
        print(plain_text(blocks))


def _read(path: Path) -> MatchFile:
    try:
        with path.open("rb") as file:
            contents = file.read(LARGEST_MATCH_FILE + 1)
    except OSError as error:
        raise MatchError(f"Cannot read {path}: {error.strerror}.") from None
    if not (match_file := read_match_file(path.name, contents)):
        raise MatchError(f"I found no match in that file. {HOW_TO_EXPORT}")
    return match_file


async def _judged(match: Match) -> Review:
    def progress(share: float) -> None:
        if sys.stderr.isatty():
            print(f"\r{progress_bar(share)} {share:.0%}", end="", file=sys.stderr, flush=True)

    async with lone_analyst(engine_use()) as analyst:
        review = await review_match(analyst, match, progress)
    if sys.stderr.isatty():
        print(f"\r{'':20}\r", end="", file=sys.stderr)
    return review
