"""How well taught faces are read, on drawn dice and on real photos."""
