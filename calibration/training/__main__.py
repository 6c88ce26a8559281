import argparse
import tempfile
from pathlib import Path

from calibration.training import recipe
from pigtable.resources import ASSETS

parser = argparse.ArgumentParser(prog="python -m calibration.training", description=recipe.__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--effort", type=float, default=1, help="scale scenes and steps: 0.15 is a fair trial")
parser.add_argument("--out", type=Path, default=ASSETS / "model", help="the folder for the two networks")
parser.add_argument("--scratch", type=Path, help="where 9 GB of renders may lie meanwhile")
args = parser.parse_args()
with tempfile.TemporaryDirectory(dir=args.scratch) as work:
    recipe.rebuild(recipe.Recipe(args.seed, args.effort, Path(work), args.out))
