"""Detectors of unusual log readings."""
