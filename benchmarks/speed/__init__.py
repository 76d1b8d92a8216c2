"""Time the product through its API, its command and its app, at three sizes: `python -m benchmarks.speed`."""
