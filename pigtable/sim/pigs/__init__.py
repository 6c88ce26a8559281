"""Toy pigs of any build: how they are moulded, come to rest, and are drawn."""
