"""The vocabulary of the game. Each idea has the words that players use for it, a test on the board, and a sentence.

Why speaks from it, the reader of members' words listens with it, and drills choose their puzzles by it. An idea's
words are a pattern over a sentence in plain spelling, which `typed.talk.sentence` describes.
"""

from .features import FEATURES
from .kinds import GAME_KINDS
from .plays import PLAY_IDEAS

IDEAS = (*PLAY_IDEAS, *FEATURES, *GAME_KINDS)
