"""A frame to dice (the reader), and dice over time to throws (the tracker)."""
