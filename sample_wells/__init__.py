"""A synthetic field, and the forward model that makes it."""
