"""The reader on real photos, fetched from the public repositories that `sources.csv` credits."""
