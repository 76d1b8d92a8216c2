"""Electrofacies: clusters of the key wells, named by the user and carried to every well."""
