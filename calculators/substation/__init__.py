"""Package substations, 6 or 10/0.4 kV, under Russian norms."""
