"""A worker process: it reads calls from its node on stdin, and answers on stdout."""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue


def _read_calls(calls: SimpleQueue[bytes]) -> None:
    while header := sys.stdin.buffer.read(4):
        calls.put(sys.stdin.buffer.read(int.from_bytes(header)))
    # The pipe closes however the node ends, even by SIGKILL. Do not finish the search first.
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the node
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_calls, args=(calls,), daemon=True).start()
    try:
        while True:
            function, arguments = pickle.loads(calls.get())
            answer = pickle.dumps(function(*arguments))
            sys.stdout.buffer.write(len(answer).to_bytes(4) + answer)
            sys.stdout.buffer.flush()
    except (BrokenPipeError, EOFError):
        pass  # the node died in mid-call
    except Exception:
        traceback.print_exc()
    os._exit(1)  # an orderly exit would abort, because the thread holds stdin


if __name__ == "__main__":
    main()
