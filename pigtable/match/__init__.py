"""The one live game. Clients send it commands and hear its events. It has no screen, clock or words."""
