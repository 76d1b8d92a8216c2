"""Wells, their curves and units, and the files they come in."""
