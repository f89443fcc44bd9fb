"""Reading what a server spends, and summing runs up."""

import gc
import resource
import statistics
from collections.abc import Awaitable, Sequence

import psutil

from klondike_cli.load.generator import Measurement, percentile
from tests.support.processes import Process

Figures = dict[str, float]


def prepare_generator() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # its pauses would be counted against the server


def cpu_s(server: Process) -> float:
    """A server's workers count as its own."""
    process = psutil.Process(server.popen.pid)
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True)))


def resident(server: Process) -> int:
    return psutil.Process(server.popen.pid).memory_info().rss


async def metered(load: Awaitable[Measurement], servers: Sequence[Process], redis: Process) -> Figures:
    before = sum(map(cpu_s, servers)), cpu_s(redis)
    measured = await load
    moves = len(measured.waits)
    return {
        "moves": moves,
        "seconds": measured.seconds,
        "CPU µs": (sum(map(cpu_s, servers)) - before[0]) / moves * 1e6,
        "Redis µs": (cpu_s(redis) - before[1]) / moves * 1e6,
        "p50 ms": percentile(measured.waits, 50) * 1000,
        "p99 ms": percentile(measured.waits, 99) * 1000,
        "rival p99 ms": percentile(measured.news, 99) * 1000,
        "generator-bound": measured.generator_was_the_limit,
    }


def summary(runs: Sequence[Figures], name: str, places: int | None) -> str:
    """The median, then the least and the most."""
    values = [run[name] for run in runs if name in run]
    if name.endswith("generator-bound"):
        return f"{sum(values):.0f} of {len(values)}"
    if not any(values):
        return ""
    places = int(max(values) < 30) if places is None else places
    return f"{statistics.median(values):.{places}f} ({min(values):.{places}f}-{max(values):.{places}f})"


def print_table(results: dict[str, list[Figures]], names: Sequence[str], places: int | None = None) -> None:
    print("\n| |", " | ".join(names), "|\n|" + "---|" * (len(names) + 1))
    for label, runs in results.items():
        print(f"| {label} |", " | ".join(summary(runs, name, places) for name in names), "|", flush=True)
