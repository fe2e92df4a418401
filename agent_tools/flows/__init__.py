"""Flows: code owns the order, the retries and the verdict, and a model works inside one phase."""
