"""A fork server or an in-place server for a Python script. The protocols are described in warm.go.

The arguments are the randomness takeover or "", the script, and the in-place server's library.
"""

from __future__ import annotations

import _ast
import _thread
import atexit
import fcntl
import gc
import io
import os
import resource
import sys

TYPE_CHECKING = False  # importing typing would slow every fork
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any, NoReturn

SOCKET, WORD, REQUEST_LIMIT, ARGUMENT_ROOM = 3, 8, 65536, 4096
SIGKILL, F_SETSIG, HIGH_DESCRIPTOR = 9, 10, 200
IS_CPYTHON = sys.implementation.name == "cpython"

# Importing these has no effect that a fork would spoil; random reseeds itself in a child.
PRELOADED = """__future__ abc argparse array ast bisect cmath collections collections.abc contextlib copy dataclasses
    datetime decimal enum fractions functools graphlib hashlib heapq itertools json math mmap numbers operator pathlib
    pprint random re resource statistics string struct textwrap time traceback types typing"""
# These would keep the real clock, which the takeover replaces.
PRELOADED_WITHOUT_TAKEOVER = " queue threading"


class Shadowed(BaseException):
    """Stops the preloading of a module that would import one of the user's own."""


class ShadowGuard:
    """An import finder that finds nothing."""

    def __init__(self, folders: list[str]) -> None:
        self.folders = folders

    def find_spec(self, name: str, *_: object) -> None:
        finder = sys.modules["_frozen_importlib_external"].PathFinder
        if "." not in name and name not in sys.builtin_module_names and finder.find_spec(name, self.folders):
            raise Shadowed


def compile_file(path: str, flags: int = 0) -> Any:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", flags, dont_inherit=True)


def imports(node: Any) -> Iterator[str]:
    if isinstance(node, _ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, _ast.ImportFrom) and node.module and not node.level:
        yield node.module
    for block in ("body", "orelse", "finalbody", "handlers"):
        for child in getattr(node, block, ()):
            yield from imports(child)


def preload(paths: list[str], allowed: list[str]) -> None:
    """Imports the allowed modules that the files, or the user's modules that they import, ask for."""
    guard = ShadowGuard([sys.path[0], *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))])
    for ours in (fcntl, resource):  # os.wait4 needs the second; if either hides a module of the user's, we give up
        guard.find_spec(ours.__name__)
    sys.meta_path.insert(0, guard)
    for path in paths:
        for name in imports(compile_file(path, _ast.PyCF_ONLY_AST)):
            own = os.path.join(sys.path[0], *name.split(".")) + ".py"
            if os.path.isfile(own) and own not in paths:
                paths.append(own)
            elif name in allowed:
                try:
                    __import__(name)
                except (ImportError, Shadowed):
                    continue  # left to the script
    sys.meta_path.remove(guard)


def hide_our_frame() -> None:
    """The script runs one frame deeper than usual, so the limit is one higher, and threads get a frame too."""
    real_get, real_set = sys.getrecursionlimit, sys.setrecursionlimit
    real_set(real_get() + 1)
    vars(sys).update(
        getrecursionlimit=lambda: real_get() - 1,
        setrecursionlimit=lambda limit: real_set(limit + 1 if 0 < limit < 2**31 - 1 else limit),
    )
    if "threading" in sys.modules:
        thread = sys.modules["threading"].Thread
        bootstrap = thread._bootstrap
        thread._bootstrap = lambda self: bootstrap(self)


def as_main(path: str, code: CodeType) -> Callable[[], None]:
    """Unlike exec, a function adds no level of recursion but its own."""
    script = type(sys)("__main__")
    vars(script).update((name, value) for name, value in globals().items() if name.startswith("__"))
    vars(script).update(__doc__=None, __file__=path, __loader__=type(globals()["__loader__"])("__main__", path))
    if "__annotations__" in globals():
        script.__annotations__ = {}
    sys.modules["duipai_server"], sys.modules["__main__"] = sys.modules["__main__"], script
    function: Any = type(as_main)
    run: Callable[[], None] = function(code, vars(script))
    return run


def freeze() -> None:
    """Keeps a run's collections from writing to the pages of what exists by now."""
    if IS_CPYTHON:
        gc.collect()
        gc.freeze()


def prepare(takeover: str, path: str) -> Callable[[], None]:
    """Does all that is the same for every run, and returns the rest."""
    sys.argv[:] = [takeover, path] if takeover else [path]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    if takeover:
        wrapper: dict[str, Any] = {"__name__": "duipai_takeover", "__file__": takeover}
        exec(compile_file(takeover), wrapper)  # noqa: S102 - it is our own
        preload([path], PRELOADED.split())
        run: Callable[[], None] = wrapper["prepare"]()
        freeze()
        return run
    code = compile_file(path)
    preload([path], (PRELOADED + PRELOADED_WITHOUT_TAKEOVER).split())
    if IS_CPYTHON:  # PyPy's limit is a rough size of stack
        hide_our_frame()
    freeze()  # but not the script's globals, which must be freed for its files to be closed
    return as_main(path, code)


def kill_on_close_pipe() -> tuple[int, int]:
    """A pipe whose owner is killed when its writing end closes. Unlike prctl it needs no ctypes, and kills a whole group."""
    low, writing = os.pipe()
    reading = fcntl.fcntl(low, fcntl.F_DUPFD, HIGH_DESCRIPTOR)
    os.close(low)
    fcntl.fcntl(reading, F_SETSIG, SIGKILL)
    fcntl.fcntl(reading, fcntl.F_SETFL, os.O_ASYNC)
    return reading, writing


def serve_by_forking() -> bytes:
    """Returns in each child, with its request."""
    reading, writing = kill_on_close_pipe()
    order = sys.byteorder
    while True:
        pid = os.fork()
        if not pid:
            break
        os.setpgid(pid, pid)
        fcntl.fcntl(reading, fcntl.F_SETOWN, -pid)
        try:
            os.write(SOCKET, pid.to_bytes(WORD, order))
            _, status, usage = os.wait4(pid, 0)
            microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
            os.write(SOCKET, status.to_bytes(WORD, order) + usage.ru_maxrss.to_bytes(WORD, order) + microseconds.to_bytes(WORD, order))
        except OSError:
            os._exit(0)
    os.close(writing)
    address, request = os.getpid().to_bytes(WORD, order), b""
    while not request.startswith(address):
        try:
            request = os.read(SOCKET, REQUEST_LIMIT)
        except ConnectionResetError:
            request = b""
        if not request:
            os._exit(0)
    os.close(SOCKET)
    return request[WORD:]


def load_in_place_server(library: str, reseeds: bool) -> Callable[[], bytes]:
    """The result returns at the start of each run, with its request. The script does not see the modules that we need."""
    known = set(sys.modules)
    import ctypes

    run_in_place, request = ctypes.PyDLL(library).duipai_run_in_place, ctypes.create_string_buffer(ARGUMENT_ROOM)
    for name in set(sys.modules) - known:
        hidden_modules.append(sys.modules.pop(name))

    def serve_in_place() -> bytes:
        size = run_in_place(request)
        if reseeds and "random" in sys.modules:
            sys.modules["random"].seed()  # as it does by itself after a fork
        return request.raw[:size]

    return serve_in_place


def take_request(request: bytes) -> None:
    folder, *arguments = request[:-1].decode(sys.getfilesystemencoding(), "surrogateescape").split("\0")
    if folder:
        os.chdir(folder)
    sys.argv += arguments


def flush(*streams: Any) -> bool:
    flushed = True
    for stream in streams:
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:  # noqa: BLE001 - the interpreter's own exit reports it
            flushed = False
    return flushed


def status_of(error: BaseException | None) -> int:
    """Does what the interpreter does as soon as a script has ended."""
    flush(sys.stderr, sys.stdout)
    if error is None:
        return 0
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            code = error.code or 0
            return code & 0xFF if -sys.maxsize <= code <= sys.maxsize else 0xFF
        print(error.code, file=sys.stderr or sys.__stderr__)
        return 1
    if isinstance(error, KeyboardInterrupt):
        raise error  # for the interpreter to die of SIGINT
    trace = error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
    sys.last_type, sys.last_value, sys.last_traceback = type(error), error, trace
    sys.excepthook(type(error), error, trace)
    return 1


def finalizers() -> set[object]:
    """The __del__ methods of what the script has made and still holds."""
    return {getattr(kind, "__del__", None) for kind in set(map(type, gc.get_objects()))} - {None}


def close_files() -> bool:
    """Frees the script's objects in the interpreter's own order, and reports whether that was enough."""
    pending = finalizers()
    if not pending:
        return True
    if any(type(method) is not type(io.IOBase.__del__) for method in pending):
        return False  # code of the script's own would see that the interpreter is not being torn down
    if gc.isenabled():
        gc.collect()  # puts each buffer before its file, so that it is flushed first
    sys.last_type = sys.last_value = sys.last_traceback = None
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"]
    gc.collect()
    sys.stdout = sys.stderr = None  # from here on, a failed flush does not change the status
    return not finalizers()


def loaded_native_code(known: int) -> bool:
    """Such code may have exit handlers, and buffers in the C library."""
    return len(sys.modules) != known and any(
        not str(getattr(module, "__file__", "")).endswith(".py") for module in list(sys.modules.values())[known:]
    )


def finish(status: int, known_modules: int) -> NoReturn:
    """Skips tearing the interpreter down, which takes longer than a small run, wherever that cannot show."""
    if IS_CPYTHON:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        if not _thread._count() and not loaded_native_code(known_modules) and flush(sys.stdout, sys.stderr) and close_files():
            flush(sys.__stdout__, sys.__stderr__)
            os._exit(status)
        gc.unfreeze()
    sys.exit(status)


hidden_modules: list[object] = []
if os.environ["LD_BIND_NOW"] == "duipai":
    del os.environ["LD_BIND_NOW"]
in_place = os.environ.pop("DUIPAI_SERVE") == "in-place"
serve = load_in_place_server(sys.argv[3], reseeds=not sys.argv[1]) if in_place else serve_by_forking
program = prepare(*sys.argv[1:3])
modules = len(sys.modules)
take_request(serve())
try:
    program()
except BaseException as uncaught:  # noqa: BLE001 - reported as the interpreter would
    ending = status_of(uncaught)
else:
    ending = status_of(None)
del program
finish(ending, modules)
