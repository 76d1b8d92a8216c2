"""Consensus PCU: many paths vote, and a depth-aware classifier refines inside what they keep."""
