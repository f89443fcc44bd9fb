import argparse
import inspect
import tempfile
from pathlib import Path

import uvloop

from benchmarks.crowds import long_lists, rooms, searches, strangers, tournament
from benchmarks.crowds.site import Site
from benchmarks.meters import prepare_generator

SHAPES = {
    shape.__name__: shape
    for module in (rooms, searches, long_lists, strangers, tournament)
    for shape in module.SHAPES
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Run some shapes, or all.")
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--store", choices=("sqlite", "redis"), default="sqlite")
    arguments = parser.parse_args()
    prepare_generator()
    for name in arguments.shapes or SHAPES:
        print(inspect.getdoc(SHAPES[name]), flush=True)
        with tempfile.TemporaryDirectory() as folder, Site(Path(folder), arguments.store) as site:
            print(f"    {uvloop.run(SHAPES[name](site))}", flush=True)


main()
