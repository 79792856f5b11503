"""Stands in for BoatraceCSV's scripts in the tests.

It takes the scripts' command lines, has boatindex do the work, and then moves one
weight by $SOLVER_ERROR, as the Python solver's early stop does.
"""

import argparse
import glob
import os
import subprocess
import sys

command = os.path.basename(sys.argv[0]).removeprefix("build_").removesuffix(".py")
flags = argparse.ArgumentParser()
flags.add_argument("--repo-root", required=True)
words = [command]
if command == "index":
    flags.add_argument("--date", required=True)
    flags.add_argument("--mode", choices=["daily", "realtime"])
    flags.add_argument("--update-races")
    flags.add_argument("--all-active", action="store_true")
elif command == "weights":
    flags.add_argument("--month", required=True)
    flags.add_argument("--all-active", action="store_true")
else:
    words = ["tables", "--only", command]
args = flags.parse_args()
subprocess.run(["boatindex", *words, *sys.argv[1:]], check=True)

if command == "weights":
    for path in glob.glob(f"{args.repo_root}/data/estimate/stadium/weights/*/{args.month}.csv"):
        with open(path, encoding="utf-8") as file:
            rows = [line.split(",") for line in file]
        column = rows[0].index("w_racer")
        rows[1][column] = f"{float(rows[1][column]) + float(os.environ['SOLVER_ERROR']):.6f}"
        with open(path, "w", encoding="utf-8") as file:
            file.writelines(",".join(row) for row in rows)
