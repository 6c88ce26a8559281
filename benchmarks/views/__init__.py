"""Where the reader begins to fail as a view worsens, and whether the table names the cause."""
