"""What a session remembers about a variable, to tell later whether it has changed."""

import hashlib
import io
import itertools
import pickle
import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np

IMMUTABLE = (str, bytes, tuple, frozenset, np.dtype, np.generic)
_unique = itertools.count()


@dataclass(frozen=True)
class Binding:
    writer: str
    value: Any = None
    # None: the writer has yet to run. Empty: the value has no fingerprint, only a serial number.
    fingerprint: str | None = None
    version: str | None = None
    # The objects in it that can be changed in place, by id. Holding them keeps the ids theirs.
    parts: Mapping[int, object] = field(default_factory=dict)

    def has_changed(self) -> bool:
        if not self.fingerprint:
            return False
        fingerprint, parts = _inspect(self.value)
        return fingerprint != self.fingerprint or not self.parts.keys() <= parts.keys()


def bind(writer: str, value: object) -> Binding:
    fingerprint, parts = _inspect(value)
    if len(parts) > 1:  # Pickling makes some objects of its own, and others the next time.
        parts = {key: part for key, part in _inspect(value)[1].items() if key in parts}
    return Binding(writer, value, fingerprint, fingerprint or str(next(_unique)), parts)


def random_state() -> bytes:
    """The state that `np.random.seed` and `random.seed` set."""
    return pickle.dumps((np.random.get_state(), random.getstate()))  # noqa: NPY002


def restore_random_state(saved: bytes) -> None:
    numpy_state, python_state = pickle.loads(saved)
    np.random.set_state(numpy_state)  # noqa: NPY002
    random.setstate(python_state)


def _owner(item: object) -> object:
    """A slice of an array changes with the whole."""
    while isinstance(item, np.ndarray) and item.base is not None:
        item = item.base
    return item


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if type(value).__module__.startswith(("matplotlib", "bionet.plot")):
            raise pickle.PicklingError("A figure takes longer to pickle than to draw")
        return NotImplemented


def _inspect(value: object) -> tuple[str, dict[int, object]]:
    """A fingerprint, and the changeable objects that went into it."""
    if isinstance(value, ModuleType):
        return value.__name__, {}
    stream = io.BytesIO()
    pickler = _Pickler(stream)
    try:
        pickler.dump(value)
    except Exception:  # Objects refuse in many ways.
        return "", {}
    fingerprint = hashlib.sha1(stream.getbuffer(), usedforsecurity=False).hexdigest()
    contents = (item for _, item in pickler.memo.copy().values())
    owners = (_owner(item) for item in contents if not isinstance(item, IMMUTABLE))
    return fingerprint, {id(owner): owner for owner in owners if not callable(owner)}
