"""Charts as plain data. The screen, the pages, the terminal and picture files each have a renderer."""
