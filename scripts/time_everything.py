#!/usr/bin/env python3
"""Times every command, panel action and library call, in ms, for few and many particles and gizmos.

It needs a finished build. With a DISPLAY, it also times the window's frames.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
WIDTH, HEIGHT = 8000, 4500
KINDS = "probe emitter deleter attractor eater repulsor pusher drain caster snake food".split()
COMMANDS = {
    "run, 0 steps": "run a.toml --steps 0",
    "run, 10 steps": "run a.toml --steps 10",
    "--log, 10 steps": "run a.toml --steps 10 --log log.csv",
    "--json": "run a.toml --steps 0 --json",
    "--out .csv": "run a.toml --steps 0 --out b.csv",
    "--out .toml": "run a.toml --steps 0 --out b.toml",
    "--out .mfsave": "run a.toml --steps 0 --out b.mfsave",
    "open a save": "run b.mfsave --steps 0",
    "--out .png": "run a.toml --steps 0 --out b.png",
    "--out .mp4, 10 steps": "run a.toml --steps 10 --out b.mp4",
    "verify, one solver": "verify a.toml --steps 0 --solver auto",
    "bench, 3 steps": "bench a.toml --steps 3",
    "measure, one site": "measure a.toml --sites 1 --seconds 1",
    "sweep, two points": "sweep a.toml --sites 1 --seconds 1 --vary range=20,30",
    "tune": "tune a.toml --sites 4 --refill 1 --radius 400",
}

Size = tuple[int, int]
Column = dict[str, float]


def scene_text(particles: int, gizmos: int) -> str:
    chance = random.Random(1)
    text = f"world = {{width = {WIDTH}, height = {HEIGHT}}}\nrules.limit = {particles}\ndefaults.deleter.radius = 10\n"
    text += f"fill = [{{shape = 'uniform', count = {particles}}}]\n"
    for index in range(gizmos):
        kind = KINDS[index % len(KINDS)]
        text += f"[[gizmo]]\nkind = '{kind}'\nx = {chance.uniform(0, WIDTH):.1f}\ny = {chance.uniform(0, HEIGHT):.1f}\n"
        text += "polarity = 'negative'\n" if kind in ("emitter", "eater") and index % 2 else ""
    return text


def output_of(words: list[str], folder: str, limit: float | None = None) -> str:
    """tune may find no rules, and says so with 1; anything else is a failure."""
    home = {"XDG_CONFIG_HOME": folder, "XDG_STATE_HOME": folder}
    done = subprocess.run(
        [str(BUILD / words[0]), *words[1:]], cwd=folder, env=os.environ | home, capture_output=True, text=True, timeout=limit
    )
    if done.returncode != 0 and words[1] != "tune":
        raise SystemExit(f"{' '.join(words)}: {done.stderr}{done.stdout}")
    return done.stdout


def time_commands(folder: str, engine: str, limit: float, hopeless: set[str]) -> Column:
    column = dict.fromkeys(COMMANDS, float("inf"))
    for name in (name for name in COMMANDS if name not in hopeless):
        start = time.perf_counter()
        try:
            output_of(["manafield", *COMMANDS[name].split(), "--engine", engine], folder, limit)
            column[name] = 1000 * (time.perf_counter() - start)
        except subprocess.TimeoutExpired:
            continue
    if "DISPLAY" in os.environ:
        report = output_of(["manafield", "a.toml", "--frames", "30", "--json", "--engine", engine], folder)
        column["a frame of the window"] = json.loads(report)["ms_per_frame"]
    return column


def time_calls(part: str, folder: str, engine: str) -> Column:
    lines = output_of(["manafield_timing", part, "a.toml", engine], folder).splitlines()
    return {name: float(figure) for name, figure, _ in (line.rsplit(maxsplit=2) for line in lines)}


def print_table(part: str, columns: dict[Size, Column]) -> None:
    print(f"\n{part + ', particles':<36}" + "".join(f"{particles:>9}" for particles, _ in columns))
    print(f"{'gizmos':<36}" + "".join(f"{gizmos:>9}" for _, gizmos in columns))
    for name in next(iter(columns.values())):
        figures = (column[name] for column in columns.values())
        print(f"{name:<36}" + "".join(f"{ms:>9.{2 if ms < 10 else 0}f}" for ms in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=["library", "panel", "commands"], default=["library", "panel", "commands"])
    parser.add_argument("--particles", nargs="+", type=int, default=[100, 100_000, 1_000_000])
    parser.add_argument("--gizmos", nargs="+", type=int, default=[1, 100, 10_000])
    parser.add_argument("--engine", choices=["cpu", "gpu"], default="cpu")
    parser.add_argument("--limit", type=float, default=20, help="seconds, past which a command shows as inf")
    options = parser.parse_args()

    for part in options.parts:
        columns: dict[Size, Column] = {}
        for size in ((particles, gizmos) for particles in options.particles for gizmos in options.gizmos):
            smaller = (column for other, column in columns.items() if other[0] <= size[0] and other[1] <= size[1])
            hopeless = {name for column in smaller for name, ms in column.items() if ms == float("inf")}
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "a.toml").write_text(scene_text(*size))
                columns[size] = (
                    time_commands(folder, options.engine, options.limit, hopeless)
                    if part == "commands"
                    else time_calls(part, folder, options.engine)
                )
        print_table(part, columns)


if __name__ == "__main__":
    main()
