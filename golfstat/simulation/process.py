"""Setting up a process of golfstat's own: the command's, or a worker's."""

import atexit
import gc
import os
import threading

# A process that plays has one core's work, so the libraries' own threads would only get in its way.
_ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
# Left alone, polars' allocator hands memory back after each batch, and has it cleared again for the next.
ENVIRONMENT = _ONE_THREAD | {"_RJEM_MALLOC_CONF": "narenas:1,dirty_decay_ms:5000"}

DEBUG_VARIABLE = "GOLFSTAT_DEBUG"  # `--debug` sets it

_SECONDS_OF_IMPORTS = 3


def is_debugging() -> bool:
    return bool(os.environ.get(DEBUG_VARIABLE))


def tune_gc() -> None:
    """Pause the garbage collector during imports, which make no garbage but cost it 0.5 s. Then run it seldom."""

    def wake() -> None:
        gc.freeze()
        gc.enable()

    gc.disable()
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # skips a last garbage collection at exit
    alarm = threading.Timer(_SECONDS_OF_IMPORTS, wake)
    alarm.daemon = True
    alarm.start()
