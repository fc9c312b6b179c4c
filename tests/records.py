"""Made-up matches for a member's record."""

from pippish.backgammon.matches.record import Performance
from pippish.backgammon.matches.review import Totals
from pippish.backgammon.matches.stages import CubeSlip, Stage
from pippish.backgammon.pr import PR_SCALE, Tally, total

_DECISIONS = dict(zip(Stage, (20, 50, 15, 15, 15), strict=True))
_ERROR_RATE = 0.2


def made_up_performance(chance, *, rating=6, worse_in=None, leans_to=None, day="2026-01-01"):
    """Most decisions lose nothing, and the rest lose an exponential amount."""

    def tally(decisions, scale=1):
        errors = sum(chance.random() < _ERROR_RATE for _ in range(decisions))
        return Tally(
            sum(chance.expovariate(_ERROR_RATE * PR_SCALE / rating / scale) for _ in range(errors)), decisions
        )

    stages = {stage: tally(count, 2.5 if stage is worse_in else 1) for stage, count in _DECISIONS.items()}
    counts = {
        slip: sum(chance.random() < (0.3 if slip is leans_to else 0.08) for _ in range(3))
        for slip in CubeSlip
    }
    slips = {slip: Tally(0.1 * count, count) for slip, count in counts.items()}
    luck = chance.gauss(0, 2)
    score = (7, chance.randrange(7))[:: 1 if luck + chance.gauss(0, 1) > 0 else -1]
    return Performance(day, "Rival", 7, score, Totals(total(stages.values()), tally(18)), luck, stages, slips)
