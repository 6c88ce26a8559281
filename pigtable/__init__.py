"""pigtable: a companion for a real dice table. docs/python.md names the public Python surface."""

__version__ = "0.3.0"
