"""Takes over numpy.random. duipai_takeover.py loads this once a generator has imported that."""

from __future__ import annotations

import pickle
import random
import sys
from typing import Any

RAW, BOUNDED, PLACE = range(3)
STEPS = 1 << 53

numpy: Any = sys.modules["numpy"]
stock: Any = sys.modules["numpy.random"]
StockState: Any = stock.RandomState
StockGenerator: Any = stock.Generator
stock_default_rng = stock.default_rng
Twister: Any = random.Random.__base__

tape: Any = None  # set while draws are recorded


def seed_words(key: bytes | None) -> list[int]:
    """Equal keys give equal words, which the case decides, as random.Random is taken over."""
    engine = random.Random(key)
    return [Twister.getrandbits(engine, 32) for _ in range(4)]


def state_of(engine: Any) -> int:
    if tape is None:
        return 0
    return hash(pickle.dumps(engine.get_state() if isinstance(engine, StockState) else engine.bit_generator.state))


def steer_integers(state: int, drawn: Any, low: Any, high: Any, endpoint: bool) -> Any:
    if tape is None:
        return drawn
    if high is None:
        low, high = 0, low
    values = numpy.asarray(drawn)
    lows, highs = ([int(bound) for bound in numpy.broadcast_to(bounds, values.shape).flat] for bounds in (low, high))
    offsets = [int(value) - least for value, least in zip(values.flat, lows)]
    mosts = [bound - least - (not endpoint) for least, bound in zip(lows, highs)]
    if len(set(mosts)) == 1:
        offsets = tape.steer(state, offsets, mosts[0], BOUNDED)
    else:
        offsets = [tape.steer(state + i, [offset], mosts[i], BOUNDED)[0] for i, offset in enumerate(offsets)]
    return like(drawn, [least + offset for least, offset in zip(lows, offsets)])


def steer_fractions(state: int, drawn: Any) -> Any:
    if tape is None or numpy.asarray(drawn).dtype != numpy.float64:  # an edit might round to 1 in a narrower type
        return drawn
    steps = [int(value * STEPS) for value in numpy.asarray(drawn).flat]
    return like(drawn, [step / STEPS for step in tape.steer(state, steps, STEPS - 1, RAW)])


def like(drawn: Any, values: list[Any]) -> Any:
    if not isinstance(drawn, numpy.ndarray):
        return type(drawn)(values[0])
    drawn[...] = numpy.array(values, drawn.dtype).reshape(drawn.shape)
    return drawn


def shuffle_in_place(engine: Any, stock_shuffle: Any, x: Any, axis: int) -> None:
    is_array = isinstance(x, numpy.ndarray)
    state, order = state_of(engine), numpy.arange(x.shape[axis] if is_array else len(x))
    stock_shuffle(engine, order)
    if tape is not None:
        keys = numpy.array(tape.steer(state, order.tolist(), len(order) - 1, PLACE), numpy.uint64)
        order = keys.argsort(kind="stable").argsort()
    if is_array:
        x[...] = x.take(order, axis)
        return
    for place, item in enumerate([x[i] for i in order.tolist()]):
        x[place] = item


def uniform(self: Any, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
    if size is None:
        size = numpy.broadcast(low, high).shape or None
    low, high = numpy.asarray(low, float), numpy.asarray(high, float)
    drawn = low + (high - low) * self.random(size)
    return float(drawn) if size is None else drawn


class RandomState(StockState):  # type: ignore[misc]
    """NumPy builds rand, choice, permutation and the like on these methods."""

    def __init__(self, seed: Any = None) -> None:
        super().__init__(0)
        self.seed(seed)

    def seed(self, seed: Any = None) -> None:
        super().seed(seed_words(None if seed is None else StockState(seed).bytes(16)))

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        return steer_integers(state_of(self), super().randint(low, high, size, dtype), low, high, False)

    def random_sample(self, size: Any = None) -> Any:
        return steer_fractions(state_of(self), super().random_sample(size))

    def shuffle(self, x: Any) -> None:
        shuffle_in_place(self, StockState.shuffle, x, 0)

    uniform = uniform


class Generator(StockGenerator):  # type: ignore[misc]
    def __init__(self, bit_generator: Any) -> None:
        super().__init__(type(bit_generator)(seed_words(bit_generator.random_raw(2).tobytes())))

    def integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = numpy.int64, endpoint: bool = False) -> Any:
        return steer_integers(state_of(self), super().integers(low, high, size, dtype, endpoint), low, high, endpoint)

    def random(self, size: Any = None, dtype: Any = numpy.float64, out: Any = None) -> Any:
        return steer_fractions(state_of(self), super().random(size, dtype, out))

    def shuffle(self, x: Any, axis: int = 0) -> None:
        shuffle_in_place(self, StockGenerator.shuffle, x, axis)

    uniform = uniform


def default_rng(seed: Any = None) -> Any:
    if isinstance(seed, StockGenerator):
        return seed
    return Generator(stock_default_rng(seed_words(None) if seed is None else seed).bit_generator)


def take_over() -> None:
    hidden, shared = stock.mtrand._rand, RandomState()
    for name, value in list(vars(stock).items()):
        if getattr(value, "__self__", None) is hidden:
            setattr(stock, name, getattr(shared, name))
    stock.mtrand._rand = shared  # sample and ranf look it up, and so does SciPy
    stock.seed, stock.RandomState, stock.Generator, stock.default_rng = shared.seed, RandomState, Generator, default_rng
