"""Each page of the panel, with what the buttons do on it."""
