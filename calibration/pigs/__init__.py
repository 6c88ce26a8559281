"""Trains the two networks that read toy pigs, on renders alone."""
