"""The settings file, and the folders that hold settings, games and caches. Importing it loads nothing."""
