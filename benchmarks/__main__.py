"""Run every benchmark, or the named ones, and print Markdown tables. Exits 1 if a target is missed."""

import argparse
import sys
from importlib import import_module

from benchmarks.harness import Figure

MODULES = (
    "skills",
    "readers",
    "decisions",
    "term",
    "options",
    "topics",
    "summaries",
    "answers",
    "grading",
    "study",
    "book",
    "tagging",
    "dashboard",
    "real",
    "limits",
    "formats",
    "saved",
    "analysis",
    "largest",
    "guests",
    "stress",
)


def row(figure: Figure) -> str:
    time = f"{figure.seconds:,.1f} s" if figure.seconds >= 1 else f"{1000 * figure.seconds:.3g} ms"
    memory = "" if figure.megabytes is None else f"{figure.megabytes:,.0f} MB"
    verdict = {None: "", True: ": met", False: ": **missed**"}[
        None if figure.holds is None else bool(figure.holds)
    ]
    return f"| {figure.feature} | {figure.size} | {time} | {memory} | {figure.beside} | {figure.target}{verdict} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("modules", nargs="*", help=", ".join(MODULES))
    missed = 0
    for name in parser.parse_args().modules or MODULES:
        print(
            f"\n### {name.capitalize()}\n\n| What | Input | Time | Peak memory | Beside | Target |\n{'| --- ' * 6}|"
        )
        for figure in import_module(f"benchmarks.{name}").run():
            print(row(figure), flush=True)
            missed += figure.holds is not None and not figure.holds
    sys.exit(f"{missed} missed" if missed else 0)


if __name__ == "__main__":
    main()
