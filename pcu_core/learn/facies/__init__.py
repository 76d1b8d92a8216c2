"""The clusterers and discriminants of electrofacies analysis."""
