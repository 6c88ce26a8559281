"""The page that makes a phone the camera. It has a server of its own, which knows nothing of the game."""
