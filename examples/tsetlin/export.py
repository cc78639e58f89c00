"""Saves a trained pyTsetlinMachine or tmu classifier as the .npz that `icelet import` reads.

    from export import export
    export(machine, "machine.npz")

It takes pyTsetlinMachine's MultiClassTsetlinMachine, and tmu's TMClassifier and TMCoalescedClassifier.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Arrays = tuple[NDArray[Any], NDArray[Any]]


def export(machine: Any, path: str | Path, *, clamp: bool | None = None, levels: ArrayLike | None = None) -> None:
    """Writes `machine` to `path`.

    `clamp` says whether sums are clamped to T before the winner is chosen. The default is what the library's `predict`
    does: pyTsetlinMachine clamps, and tmu does not unless it is given `clip_class_sum=True`.

    `levels[value, k]` makes the booleanisation part of the model: feature `value * K + k` is `x[value] > level`.
    """
    readers = {
        "MultiClassTsetlinMachine": _py_tsetlin_machine,
        "TMClassifier": _tmu,
        "TMCoalescedClassifier": _tmu_coalesced,
    }
    kind = next((base.__name__ for base in type(machine).__mro__ if base.__name__ in readers), None)
    if kind is None:
        raise TypeError(f"cannot export a {type(machine).__name__}; icelet takes {', '.join(readers)}")
    if not getattr(machine, "number_of_classes", 0):
        raise ValueError("the machine has not been trained")
    include, weights = readers[kind](machine)
    arrays: dict[str, Any] = {"include": include.astype(np.uint8), "weights": weights.astype(np.int32)}
    if kind == "MultiClassTsetlinMachine" if clamp is None else clamp:
        arrays["threshold"] = np.int32(machine.T)
    if levels is not None:
        arrays["levels"] = np.asarray(levels, dtype=np.float32)
    np.savez_compressed(path, **arrays)


def _py_tsetlin_machine(machine: Any) -> Arrays:
    """States are bit planes in words of 32 literals; the top plane is the action. Odd clauses vote against."""
    magnitudes, states = (np.stack(part) for part in zip(*machine.get_state(), strict=True))
    actions = states.reshape(*magnitudes.shape, -1, machine.number_of_state_bits)[..., -1]
    include = np.unpackbits(np.ascontiguousarray(actions, dtype="<u4").view(np.uint8), axis=-1, bitorder="little")
    include = include[..., : machine.number_of_features]
    if not machine.append_negated:
        include = np.concatenate([include, np.zeros_like(include)], axis=-1)
    return include, magnitudes.astype(np.int64) * np.resize([1, -1], machine.number_of_clauses)


def _tmu(machine: Any) -> Arrays:
    classes = list(machine.weight_banks.classes())
    include = np.stack([_tmu_literals(machine.clause_banks[index]) for index in classes])
    return include, np.stack([machine.weight_banks[index].get_weights() for index in classes])


def _tmu_coalesced(machine: Any) -> Arrays:
    """The classes share their clauses, and each weights them in its own way."""
    weights = np.stack([machine.weight_banks[index].get_weights() for index in range(machine.number_of_classes)])
    shared = _tmu_literals(machine.clause_bank)
    return np.broadcast_to(shared, (len(weights), *shared.shape)), weights


def _tmu_literals(bank: Any) -> NDArray[Any]:
    if bank.number_of_patches != 1:
        raise ValueError("icelet does not take convolutional machines; train without patch_dim")
    return np.asarray(bank.get_literals())
