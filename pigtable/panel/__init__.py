"""The two buttons and their menus: one client of the match. Presses in; commands, a view and cues out."""
