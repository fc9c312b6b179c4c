"""Runs the trained networks. Each is loaded when it is first needed."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from .grid import Coordinates, Pixels

WEIGHTS = Path(__file__).with_name("weights")
_LOCATOR_BLOCK = 8  # The locator takes a picture whose sides are multiples of this.


def locate(pixels: Pixels) -> Coordinates:
    """Returns the locator's heat maps of a whole picture."""
    spare_rows, spare_columns = (-length % _LOCATOR_BLOCK for length in pixels.shape[:2])
    padded = np.pad(pixels, ((0, spare_rows), (0, spare_columns), (0, 0)))
    (heat,) = _run("locator", pixels=[padded])
    return _as_heat(heat[0])


def count(strips: Sequence[Pixels], is_bar: Sequence[bool]) -> tuple[Coordinates, Coordinates]:
    """Returns the lines of heat along each strip, and the odds of each number of checkers showing on it."""
    as_it_is = _run("counter", pixels=strips, is_bar=is_bar)
    mirrored = _run("counter", pixels=[strip[:, ::-1] for strip in strips], is_bar=is_bar)
    # Two looks err less.
    heat, counts = ((one + other) / 2 for one, other in zip(as_it_is, mirrored, strict=True))
    return _as_heat(heat), _as_odds(counts)


def read_faces(faces: Sequence[Pixels]) -> Coordinates:
    """Returns the odds of each thing that a face can show."""
    return _as_odds(_run("faces", pixels=faces)[0])


def _run(name: str, **inputs: Sequence[object]) -> list[Coordinates]:
    arrays = {key: np.array(values, np.float32) for key, values in inputs.items()}
    return [output.astype(np.float64) for output in _network(name).run(None, arrays)]


@cache
def _network(name: str) -> Any:
    # Unless this is set before it is imported, the runtime reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Older builds for Windows heed only this.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # An arena would keep the memory that the largest picture took.
    return onnxruntime.InferenceSession(WEIGHTS / f"{name}.onnx", options, ["CPUExecutionProvider"])


def _as_heat(logits: Coordinates) -> Coordinates:
    heat: Coordinates = (1 + np.tanh(logits / 2)) / 2
    return heat


def _as_odds(logits: Coordinates) -> Coordinates:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds: Coordinates = weights / weights.sum(axis=1, keepdims=True)
    return odds
