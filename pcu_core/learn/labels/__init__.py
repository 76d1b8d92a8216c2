"""How many labels of a rare class are enough."""
