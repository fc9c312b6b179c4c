"""Other programs' match files, which get advice on how to export one that can be read."""

from ..matches.transcript import MatchError
from .format import HOW_TO_EXPORT, MatchFormat


def _advise(_: bytes) -> None:
    raise MatchError(HOW_TO_EXPORT)


OTHERS = MatchFormat(
    own_suffixes=(".bgf", ".bkg", ".gam", ".gvab", ".ogxm", ".sgg", ".tmg"),
    shared_suffixes=(".match",),
    recognises=lambda contents: b"bgammon-replay" in contents[:100],
    read=_advise,
)
