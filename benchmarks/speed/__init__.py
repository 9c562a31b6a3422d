"""Code Factory's speed against its peers: `python -m benchmarks.speed [ROW…]`."""
