import subprocess
import sys

from tests.support.processes import is_listening, wait_for

_RUN = """
import pathlib, sys
from tests.support.processes import RedisServer
print(RedisServer(pathlib.Path(sys.argv[1])).start().port, flush=True)
sys.stdin.read()
"""


def test_a_run_that_is_killed_leaves_no_server_behind(tmp_path, request):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", _RUN, tmp_path], cwd=request.config.rootpath, **pipes
    ) as run:
        port = int(run.stdout.readline())
        assert is_listening(port)
        run.kill()
    wait_for(lambda: not is_listening(port), "Redis to end")
