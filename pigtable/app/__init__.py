"""The running product: it builds the parts, real or simulated, and turns the one loop that joins them."""
