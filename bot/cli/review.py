"""`pippish review`: matches' reviews, their turns, or one player's record in them, with no token."""

import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pippish.backgammon.dice import roll_name
from pippish.backgammon.files.format import MatchFile
from pippish.backgammon.matches.json import record_as_json, review_as_json, turn_as_json
from pippish.backgammon.matches.record import Performance, Record
from pippish.backgammon.matches.review import Judge, Review
from pippish.backgammon.matches.transcript import MatchError, Transcript
from pippish.render.words import review as words
from pippish.render.words.blocks import GAP, Block, Line, Prose
from pippish.render.words.figures import progress_bar
from pippish.render.words.record import overview, where_it_goes
from pippish.render.words.terminal import plain_text

from ..config import engine_use
from ..matches.archives import is_zip
from ..matches.grading import review_match
from ..work.analyst import Analyst, lone_analyst
from .match_files import matches_in


@dataclass
class ReviewCommand:
    paths: Sequence[Path]
    as_json: bool
    only_list: bool
    use_engine: bool
    player: str | None
    _status: int = field(default=0, init=False)

    async def run(self) -> int:
        """Returns the exit status."""
        async with lone_analyst(engine_use()) as analyst:
            if self.player is not None:
                await self._show_record(analyst, self.player)
                return self._status
            for name, file in self._different_matches():
                if self._has_several and not self.as_json:
                    print(f"\n== {name}")
                if self.only_list:
                    self._list(file.transcript)
                else:
                    self._show(name, await self._review(analyst, file))
        return self._status

    @property
    def _has_several(self) -> bool:
        return len(self.paths) > 1 or self.paths[0].is_dir() or is_zip(self.paths[0].name)

    def _different_matches(self) -> list[tuple[str, MatchFile]]:
        copies = defaultdict[bytes, list[tuple[str, MatchFile]]](list)
        for name, found in matches_in(self.paths):
            if isinstance(found, MatchError):
                self._fail(str(found), name if self._has_several else None)
            else:
                copies[found.transcript.fingerprint].append((name, found))
        chosen = []
        for files in copies.values():
            best, *others = sorted(files, key=lambda each: each[1].preference)
            chosen.append(best)
            for name, _ in others:
                print(f"{name}: This is the same match as {best[0]}.", file=sys.stderr)
        return chosen

    def _fail(self, fault: str, name: str | None = None) -> None:
        self._status, sentence = 1, plain_text([Prose(fault)])
        if self.as_json:
            print(json.dumps({"input": name, "error": sentence} if name else {"error": sentence}))
        else:
            print(f"{name}: {sentence}" if name else sentence, file=sys.stderr)

    async def _review(self, analyst: Analyst, file: MatchFile) -> Review:
        if file.stored_review and not self.use_engine:
            return file.stored_review
        review = await review_match(analyst, file.transcript, _show_progress)
        if sys.stderr.isatty():
            print(f"\r{'':20}\r", end="", file=sys.stderr)
        return review

    async def _show_record(self, analyst: Analyst, player: str) -> None:
        files = self._different_matches()
        theirs = [(name, file, seat) for name, file in files if (seat := _seat_of(player, file)) is not None]
        if not theirs:
            players = sorted({each for _, file in files for each in file.transcript.heading.players})
            self._fail(
                f"No match has a player of that name. The players are: {', '.join(players) or 'none'}."
            )
        performances = []
        for name, file, seat in theirs:
            review = await self._review(analyst, file)
            if review.judge is Judge.SOLVER:
                self._fail("Only its races could be graded, so it is left out of the record.", name)
            else:
                performances.append(Performance.of(review, seat))
        if not performances:
            return
        record = Record(sorted(performances, key=lambda performance: performance.day))
        if self.as_json:
            print(json.dumps(record_as_json(player, record)))
        else:
            print(plain_text([*overview(record), GAP, *where_it_goes(record)]))

    def _list(self, match: Transcript) -> None:
        for turn in match.turns:
            if self.as_json:
                print(json.dumps(turn_as_json(turn)))
            else:
                dice = f"{roll_name(turn.position.dice)} " if turn.position.dice else ""
                player = match.heading.players[turn.player]
                print(f"{turn.position.to_xgid()}  game {turn.game}, {player}: {dice}{turn.made!s}")
        for note in match.heading.notes:
            print(note, file=sys.stderr)

    def _show(self, name: str, review: Review) -> None:
        if self.as_json:
            print(json.dumps({"input": name, **review_as_json(review)}))
            return
        blocks: list[Block] = [*words.summary(review), *words.notes(review.heading)]
        for error in review.errors:
            blocks += [GAP, words.error_in_a_line(review.heading, error), Line(error.turn.position.to_xgid())]
        print(plain_text(blocks))


def _seat_of(player: str, file: MatchFile) -> int | None:
    names = [name.casefold() for name in file.transcript.heading.players]
    wanted = player.strip().casefold()
    return names.index(wanted) if wanted in names else None


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        print(f"\r{progress_bar(share)} {share:.0%}", end="", file=sys.stderr, flush=True)
