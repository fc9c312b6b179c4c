"""Dice that are fixed before a match, and that anyone can check after it. docs/play.md gives the method."""

import hashlib
import hmac
import secrets
from typing import NamedTuple

from ..position import Dice

_FAIR_BYTES = 252  # Higher bytes would favour the low numbers.


def new_seed() -> bytes:
    return secrets.token_bytes(32)


class FairDice(NamedTuple):
    seed: bytes
    message: int  # Discord gave this ID to the message that showed the hash, so nobody could shop for a seed.

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.seed).hexdigest()

    def roll(self, number: int) -> Dice:
        """The first roll is number 1."""
        digest = hmac.digest(self.seed, f"{number}:{self.message}".encode("ascii"), "sha256")
        first, second, *_ = (byte % 6 + 1 for byte in digest if byte < _FAIR_BYTES)
        return first, second
