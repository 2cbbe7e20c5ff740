"""How simulation and replay scale: python benchmarks/scaling.py"""

import os
import subprocess
import sys
import time

import unocore
from unocore import bots

SIMULATE = [sys.executable, "-m", "unocore", "simulate", "--players", "2", "--variant", "rounds"]


def simulate(games: int, workers: int) -> tuple[float, float]:
    """The command's wall time in seconds, and the peak memory of its largest process in MB (on Linux)."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    process = subprocess.Popen([*SIMULATE, "--games", str(games), "--workers", str(workers)], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def replay_seconds(actions: int) -> float:
    start = unocore.new_game(4, ["rounds:count=1000"], seed=1)
    text = str(unocore.Record(start, [action for action, _ in bots.play(start, bots.random, max_steps=actions)]))
    times = []
    for _ in range(5):
        began = time.process_time()
        unocore.parse_record(text)
        times.append(time.process_time() - began)
    return min(times)


def main() -> None:
    runs = [(simulate(10_000, 1)[0], *simulate(10_000, 2)) for _ in range(3)]
    speed_ups = ", ".join(f"{one / two:.2f}x" for one, two, _ in runs)
    print(f"two workers against one, 10,000 rounds: {speed_ups} ({runs[0][0]:.1f} s with one)")
    print(f"peak memory: {runs[0][2]:.1f} MB for 10,000 games, {simulate(100_000, 2)[1]:.1f} MB for 100,000")
    print(f"replaying 30,000 actions against 3,000: {replay_seconds(30_000) / replay_seconds(3000):.1f}x")


if __name__ == "__main__":
    main()
