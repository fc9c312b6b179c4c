"""How each network is taught: what a batch of its examples costs it, and the loop that lowers that cost."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..grid import FACE_SIZE
from .examples import FACE_SLACK, ExampleArrays
from .networks import Counter, Faces, Locator

log = logging.getLogger(__name__)

Tensors = dict[str, Tensor]
_STEPS_BETWEEN_REPORTS = 500
# Without it, those sums are far slower.
_HAS_BFLOAT16 = torch.cpu.get_capabilities().get("avx512_bf16", False)


@dataclass(frozen=True, slots=True)
class Training:
    network: Callable[[], nn.Module]
    cost: Callable[[nn.Module, Tensors], Tensor]
    batch_size: int
    steps: int


def _heat_cost(logits: Tensor, heat: Tensor) -> Tensor:
    """Returns the cross-entropy beyond what a perfect answer has, for an average example."""
    wanted = heat / 255
    cost = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="sum")
    return (cost - functional.binary_cross_entropy(wanted, wanted, reduction="sum")) / len(heat)


def _locating(network: nn.Module, batch: Tensors) -> Tensor:
    pixels, heat = batch["pixels"], batch["heat"]
    if _toss():
        pixels, heat = pixels.flip(2), heat.flip(3)
    return _heat_cost(network(pixels), heat) / 10


def _counting(network: nn.Module, batch: Tensors) -> Tensor:
    pixels = batch["pixels"].flip(2) if _toss() else batch["pixels"]
    heat, counts = network(pixels, batch["is_bar"].float())
    return _heat_cost(heat, batch["heat"]) / 3 + functional.cross_entropy(counts, batch["label"])


def _reading_faces(network: nn.Module, batch: Tensors) -> Tensor:
    top, left = torch.randint(FACE_SLACK + 1, (2,)).tolist()
    pixels = batch["pixels"][:, top : top + FACE_SIZE, left : left + FACE_SIZE]
    return functional.cross_entropy(network(pixels), batch["label"])


LESSONS = {
    "counter": Training(Counter, _counting, batch_size=48, steps=46_000),
    "locator": Training(Locator, _locating, batch_size=12, steps=16_000),
    "faces": Training(Faces, _reading_faces, batch_size=64, steps=15_000),
}


def teach(name: str, examples: ExampleArrays, seed: int, effort: float, folder: Path) -> None:
    """Trains one network on one core, and saves it as ONNX. `effort` scales the number of steps."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    lesson = LESSONS[name]
    steps = round(lesson.steps * effort)
    network = lesson.network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.1)
    columns = {field: torch.from_numpy(values) for field, values in examples.items()}
    total = 0.0
    for step in range(1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            cost = lesson.cost(network, _any_batch(columns, lesson.batch_size))
        optimiser.zero_grad()
        cost.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        total += cost.item()
        if step % _STEPS_BETWEEN_REPORTS == 0:
            log.info("%s: step %d of %d costs %.4f", name, step, steps, total / _STEPS_BETWEEN_REPORTS)
            total = 0
    _save(network.eval(), name, _any_batch(columns, 2), folder / f"{name}.onnx")


def _any_batch(columns: Tensors, size: int) -> Tensors:
    """Picks examples at random, and recolours some, so that no colour comes to mean anything."""
    chosen = torch.randint(len(columns["label"]), (size,))
    batch = {field: values[chosen] for field, values in columns.items()}
    pixels = batch["pixels"].float()
    pixels[: size // 3] = pixels[: size // 3][..., torch.randperm(3)]
    pixels[: size // 8] = 255 - pixels[: size // 8]
    return batch | {"pixels": pixels}


def _toss() -> bool:
    return bool(torch.rand(()) < 0.5)


def _save(network: nn.Module, name: str, batch: Tensors, file: Path) -> None:
    anything = torch.export.Dim.DYNAMIC
    inputs, shapes = {"pixels": batch["pixels"]}, {"pixels": {0: anything}}
    if name == "locator":
        shapes["pixels"] |= {1: 8 * torch.export.Dim("rows"), 2: 8 * torch.export.Dim("columns")}
    elif name == "counter":
        inputs["is_bar"], shapes["is_bar"] = batch["is_bar"].float(), {0: anything}
    elif name == "faces":
        inputs["pixels"] = batch["pixels"][:, :FACE_SIZE, :FACE_SIZE]
    program = torch.onnx.export(
        network, kwargs=inputs, dynamic_shapes=shapes, opset_version=18, verbose=False
    )
    for node in program.model.graph:
        node.metadata_props.clear()  # These hold the paths of the machine that trained it.
    program.save(file, external_data=False)
