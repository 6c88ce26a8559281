"""pigtable: a companion for a real dice table. docs/python.md names the public Python surface."""

import warnings

__version__ = "0.3.0"

# Trixie's pygame complains of how it was compiled, whichever module imports it first.
warnings.filterwarnings("ignore", "Your system is .* capable but pygame", RuntimeWarning)
