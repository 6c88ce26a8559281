"""Each page of the table, with what the buttons do on it."""
