import argparse
import tempfile
from pathlib import Path

from calibration.training import recipe
from pigtable.resources import ASSETS

parser = argparse.ArgumentParser(prog="python -m calibration.training", description=recipe.__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--effort", type=float, default=1, help="scale scenes and steps: 0.15 is a fair trial")
parser.add_argument("--out", type=Path, default=ASSETS / "model", help="the folder for the networks")
parser.add_argument("--start", type=Path, help="a folder of networks to go on from")
parser.add_argument("--renders", type=Path, help="keep the renders here, and train on all that are here")
parser.add_argument("--slim-only", action="store_true", help="only distil the full networks of --start")
args = parser.parse_args()
if args.slim_only and not args.start:
    parser.error("--slim-only needs --start")
with tempfile.TemporaryDirectory() as scratch:
    work = args.renders or Path(scratch)
    work.mkdir(parents=True, exist_ok=True)
    recipe.rebuild(recipe.Recipe(args.seed, args.effort, work, args.out, args.start, args.slim_only))
