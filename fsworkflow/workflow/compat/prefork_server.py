"""The process that `prefork` starts: `python -m ...prefork_server SOCKET MODULE...`."""

import gc
import os
import runpy
import signal
import socket
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

_PREAMBLE = "snakemake.iocontainers", "snakemake.logging"  # Every script begins by importing these.


def serve(requests: socket.socket, modules: list[str]) -> None:
    """Load what every job needs, and then fork for each script until the socket is closed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a job at once, with no traceback.
    gc.disable()  # Imports leave no garbage, and looking for it takes time.
    for module in *modules, *_PREAMBLE:
        with suppress(ImportError):  # The job that needs it will say so.
            import_module(module)
    from fsworkflow.support.jit import load_compiled
    from fsworkflow.support.threads import serial_libraries

    load_compiled()
    with serial_libraries():
        gc.freeze()  # A collection in a fork would touch, and so copy, every page.
    gc.enable()
    while True:
        # Each request carries a descriptor, and the system hands over only one such at a time.
        script, descriptors, _, _ = socket.recv_fds(requests, 4096, 1)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG if script else 0)[0]:
                pass
        if not script:
            return
        if not os.fork():
            requests.close()
            _run(os.fsdecode(script), descriptors[0])
        os.close(descriptors[0])


def _run(script: str, answer: int) -> NoReturn:
    """Run a script, and answer "0" if it succeeds."""
    try:
        os.set_inheritable(answer, False)
        runpy.run_path(script, run_name="__main__")
        os.write(answer, b"0")
    except SystemExit as stop:
        print(stop, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
    os._exit(0)  # Tearing the libraries down takes a second.
