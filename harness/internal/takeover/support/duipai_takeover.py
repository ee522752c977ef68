"""Runs the generator named by the first argument with its randomness taken over.

The request on stdin and the record are described in takeover.go.
"""

from __future__ import annotations

import os
import random
import sys
import time

TYPE_CHECKING = False  # importing typing would slow every launch
if TYPE_CHECKING:
    from collections.abc import Callable, MutableSequence
    from types import FrameType
    from typing import Any

RAW, BOUNDED, PLACE = range(3)
WORD = 1 << 64
SECOND = 10**9
FRAMES = 6

Random: Any = random.Random
Twister: Any = Random.__base__


class Case:
    """What the stand-ins need of the case, which is known only after they are in place."""

    def __init__(self) -> None:
        self.seed = self.scattered = 0
        self.entropy: Any = None


case = Case()


class Tape:
    """Replays and records draws, with a queue for each place that draws."""

    def __init__(self, allowed: int, words: list[int]) -> None:
        self.allowed = allowed
        self.queues: dict[int, list[int]] = {}
        self.memo: dict[tuple[int, int, int], int] = {}
        self.record = os.open("duipai-draws", os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0), 0o600)
        at = 0
        while at < len(words):
            site, count = words[at : at + 2]
            self.queues[site] = words[at + 2 : at + 2 + count][::-1]
            at += 2 + count

    def steer(self, state: int, values: list[int], most: int, kind: int) -> list[int]:
        """An engine that returns to a state repeats itself, edits included."""
        self.allowed -= len(values)
        if self.allowed < 0:
            os._exit(1)  # a generator could catch an exception
        site = call_site()
        queue, entries = self.queues.get(site), []
        for i, value in enumerate(values):
            if (state, most, i) not in self.memo:
                if queue:
                    value = queue.pop() if kind == PLACE else min(queue.pop(), most)
                self.memo[state, most, i] = value
                entries += [site, value, most, kind]
            values[i] = self.memo[state, most, i]
        os.write(self.record, b"".join(word.to_bytes(8, sys.byteorder) for word in entries))
        return values

    def below(self, state: int, value: int, bound: int, kind: int) -> int:
        if bound <= WORD:
            return self.steer(state, [value], bound - 1, kind)[0]
        high = self.below(state + 1, value // WORD, (bound - 1) // WORD + 1, kind)
        return min(high * WORD + self.below(state, value % WORD, WORD, kind), bound - 1)


def call_site() -> int:
    """Names the generator's own frames, which a warm interpreter does not change."""
    frame: FrameType | None = sys._getframe()
    places: list[int] = []
    while frame and len(places) < 2 * FRAMES:
        if frame.f_globals is not globals() and frame.f_globals is not vars(random):
            places += [frame.f_lineno, frame.f_lasti]
            if frame.f_code.co_name == "<module>":
                break
        frame = frame.f_back
    return hash(tuple(places)) % WORD


def take_seeds() -> None:
    """A seed may be an address or a date, so only its place among the seeds matters."""
    places: dict[object, int] = {object(): 0}  # the first is that of os.urandom

    def seed(self: Any, a: object = None, version: int = 2) -> None:
        key = object() if a is None else bytes(a) if isinstance(a, bytearray) else a
        Twister.seed(self, case.seed << 32 | places.setdefault(key, len(places)))
        self.gauss_next = None

    system: Any = random.SystemRandom
    for name in ("random", "getrandbits", "randbytes", "_randbelow"):
        if name in vars(system):
            delattr(system, name)
    system.__init__ = lambda self, x=None: seed(self)
    Random.seed = seed

    def urandom(size: int) -> bytes:
        if case.entropy is None:
            case.entropy = Twister()
            case.entropy.seed(case.seed << 32)
        return bytes(case.entropy.getrandbits(8) for _ in range(size))

    os.urandom = urandom


def take_draws(tape: Tape) -> None:
    """Each draw first takes what the real method would, so recording changes nothing."""

    def state(engine: Any) -> int:
        return hash(Twister.getstate(engine))

    def real_below(engine: Any, bound: int) -> int:
        value = bound
        while value >= bound > 0:
            value = Twister.getrandbits(engine, bound.bit_length())
        return value

    def below(self: Any, n: int) -> int:
        if type(self).getrandbits is not bits:  # a subclass with its own engine
            return int(stock_below(self, n))
        return n and tape.below(state(self), real_below(self, n), n, BOUNDED)

    def bits(self: Any, k: int) -> int:
        return tape.below(state(self), Twister.getrandbits(self, k), 1 << k, RAW)

    def fraction(self: Any) -> float:
        steps = 1 << 53
        return tape.below(state(self), int(Twister.random(self) * steps), steps, RAW) / steps

    def shuffle(self: Any, x: MutableSequence[Any], *legacy: Any) -> None:
        if legacy or type(self)._randbelow is not below or type(self).getrandbits is not bits:
            stock_shuffle(self, x, *legacy)
            return
        before, keys, old = state(self), list(range(len(x))), list(x)
        for i in reversed(range(1, len(x))):
            j = real_below(self, i + 1)
            keys[i], keys[j] = keys[j], keys[i]
        tape.steer(before, keys, len(x) - 1, PLACE)
        for rank, place in enumerate(sorted(range(len(x)), key=keys.__getitem__)):
            x[place] = old[rank]

    stock_below, stock_shuffle = Random._randbelow, Random.shuffle
    Random._randbelow = Random._randbelow_with_getrandbits = below
    Random.getrandbits, Random.random, Random.shuffle = bits, fraction, shuffle


def take_clocks() -> None:
    """Time passes only when it is read, and ever faster, so that waiting for it ends soon."""
    elapsed = 0

    def reader(least: int, spread: int, unit: int) -> Callable[[], float]:
        def read() -> float:
            nonlocal elapsed
            elapsed += min(SECOND // 1000 + elapsed // 256, SECOND)
            now = least + case.scattered % spread + elapsed
            return now if unit == 1 else now / unit

        return read

    for name in ("time", "monotonic", "perf_counter", "process_time"):
        least, spread = (0, SECOND // 10) if name == "process_time" else (SECOND * SECOND, 600_000_000 * SECOND)
        setattr(time, name, reader(least, spread, SECOND))
        setattr(time, name + "_ns", reader(least, spread, 1))


def take_process_id() -> None:
    """Odd and above every real id, so that a signal sent to it reaches nobody."""
    real_pid = os.getpid
    os.getpid = lambda: 1 << 23 | case.scattered >> 41 | 1
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: setattr(os, "getpid", real_pid))


class NumpyWatch:
    """An import finder that takes over numpy.random once it is loaded. Importing that for every generator would be slow."""

    def __init__(self, tape: Tape | None) -> None:
        self.tape = tape

    def find_spec(self, name: str, path: Any, _: object = None) -> Any:
        if name != "numpy.random":
            return None
        from importlib import machinery

        spec: Any = machinery.PathFinder.find_spec(name, path)
        if spec is None:
            return None
        load = spec.loader.exec_module

        def load_and_take_over(module: Any) -> None:
            load(module)
            if hasattr(module, "default_rng"):  # NumPy 1.17 and later
                ours: Any = type(sys)("duipai_numpy")
                sys.modules[ours.__name__] = ours
                machinery.SourceFileLoader(ours.__name__, os.path.join(os.path.dirname(__file__), "duipai_numpy.py")).exec_module(ours)
                ours.tape = self.tape
                ours.take_over()

        spec.loader.exec_module = load_and_take_over
        return spec


def bind_shared_engine() -> None:
    for name in ("seed", "random", "getrandbits", "shuffle"):
        setattr(random, name, getattr(vars(random)["_inst"], name))


def begin_case() -> None:
    case.seed, allowed, _, *words = map(int, sys.stdin.buffer.read().split())
    case.scattered = case.seed * 0x9E3779B97F4A7C15 % WORD
    take_process_id()
    tape = Tape(allowed, words) if allowed else None
    if tape:
        take_draws(tape)
        bind_shared_engine()
    sys.meta_path.insert(0, NumpyWatch(tape))
    random.seed()


def prepare() -> Callable[[], None]:
    """Does all that is the same for every case, which a warm runner does once, and returns the rest."""
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    take_seeds()
    take_clocks()
    bind_shared_engine()

    def run() -> None:
        begin_case()
        script = type(sys)("__main__")
        script.__file__ = path
        sys.modules["duipai_takeover"], sys.modules["__main__"] = sys.modules["__main__"], script
        exec(code, vars(script))  # noqa: S102 - running the generator is the job

    return run


if __name__ == "__main__":
    prepare()()
