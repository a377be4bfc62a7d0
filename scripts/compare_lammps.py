#!/usr/bin/env python3
"""Times whole steps of manafield's cpu engine and of LAMMPS, in turn, on the same cores.

LAMMPS needs its OPENMP and BROWNIAN packages. conda-forge's build has them:
    micromamba create -y -p DIR -c conda-forge 'lammps=*=cpu*nompi*'
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WORKLOADS = ["screen-1200", "wide-100k", "screen-20k", "screen-100k"]
CUTOFF_IN_RANGES = 25 / 3  # a little short of what the default tolerance needs, in LAMMPS's favour
PAIRS_PER_RUN = 5e8
MOST_PAIRS = 2e9  # LAMMPS keeps four bytes for each


@dataclass(frozen=True)
class Field:
    count: int
    width: float
    height: float
    strength: float
    range: float
    timestep: float

    @property
    def density(self) -> float:
        return self.count / (self.width * self.height)

    @property
    def cutoff(self) -> float:
        return round(CUTOFF_IN_RANGES * self.range)

    @property
    def pairs(self) -> float:
        return self.count * self.density * math.pi * self.cutoff**2 / 2


def run_manafield(program: Path, scene: str, steps: int) -> Any:
    command = [str(program), "run", scene, "--engine", "cpu", "--steps", str(steps), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def field_of(program: Path, scene: str) -> Field:
    state = run_manafield(program, scene, 0)
    rules, world = state["rules"], state["world"]
    if state["gizmos"] or state["negative"] or rules["law"] != "exponential":
        sys.exit(f"{scene}: LAMMPS is set up only for an even field of like particles under the exponential law")
    field = Field(
        state["particles"], world["width"], world["height"], rules["strength"], rules["range"], rules["timestep"]
    )
    if field.pairs > MOST_PAIRS:
        sys.exit(f"{scene}: LAMMPS's neighbour list would need {4 * field.pairs / 1e9:.0f} GB")
    return field


def lammps_input(field: Field, steps: int) -> str:
    """The fastest set-up found: the law as a bitmap table, with overdamped motion and one crowd for all."""
    crowd = max(1.0, field.timestep * math.pi * field.strength * field.range * field.density)
    skin = field.range * (0.4 if field.density < 0.005 else 0.267)
    commands = [
        "units lj",
        "dimension 2",
        "atom_modify sort 20 0",
        f"region plane block 0 {field.width} 0 {field.height} -200 200",
        "create_box 1 plane",
        f"create_atoms 1 random {field.count} 1 plane",
        "mass 1 1",
        # A Buckingham potential with no dispersion term has the force (A / rho) exp(-r / rho).
        f"pair_style buck {field.cutoff}",
        f"pair_coeff 1 1 {field.strength * field.range / crowd} {field.range} 0",
        f"pair_write 1 1 12 bitmap 0.0001 {field.cutoff} push.table push",
        "pair_style table bitmap 12",
        f"pair_coeff 1 1 push.table push {field.cutoff}",
        f"neighbor {skin} bin",
        "neigh_modify every 1 delay 0 check yes one 40000 page 1000000",
        f"timestep {field.timestep}",
        "fix drift all brownian 1.0 1 gamma_t 1.0 rng none",
        "thermo_style custom step",
        f"run {max(steps // 3, 1)} post no",
        f"run {steps}",
    ]
    return "\n".join(commands) + "\n"


def time_lammps(program: str, field: Field) -> float:
    """Milliseconds per step, after a warm-up."""
    steps = min(max(int(PAIRS_PER_RUN / field.pairs), 3), 3000)
    threads = str(len(os.sched_getaffinity(0)))
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [program, "-suffix", "omp", "-package", "omp", threads, "-log", "none"],
            input=lammps_input(field, steps),
            cwd=scratch,
            env={**os.environ, "OMP_NUM_THREADS": threads},
            capture_output=True,
            text=True,
            check=False,
        )
    loops = [line.split()[3] for line in done.stdout.splitlines() if line.startswith("Loop time of")]
    if done.returncode != 0 or not loops:
        sys.exit(f"LAMMPS failed:\n{done.stdout[-600:]}{done.stderr[-600:]}")
    return 1000 * float(loops[-1]) / steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenes", nargs="*", default=WORKLOADS)
    parser.add_argument("--lammps", default="lmp", help="the LAMMPS program")
    parser.add_argument("--manafield", type=Path, default=Path(__file__).parent.parent / "build" / "manafield")
    parser.add_argument("--rounds", type=int, default=3, help="the median of this many is shown")
    options = parser.parse_args()
    lammps = os.path.abspath(options.lammps) if os.sep in options.lammps else options.lammps

    print("| workload | LAMMPS, ms | manafield, ms | ratio |\n| --- | --- | --- | --- |")
    for scene in options.scenes:
        field = field_of(options.manafield, scene)
        steps = min(max(20_000_000 // field.count, 20), 3000)
        rounds = [
            (time_lammps(lammps, field), run_manafield(options.manafield, scene, steps)["ms_per_step"])
            for _ in range(options.rounds)
        ]
        theirs, ours = (statistics.median(times) for times in zip(*rounds))
        print(f"| {scene} | {theirs:.4g} | {ours:.3g} | {theirs / ours:.1f} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} was not found. See --help.")
