"""Score PCU beside other methods, on wells that none of them has seen."""
