"""The table's voice: a client of the match that chooses what to say, and has another program say it."""
