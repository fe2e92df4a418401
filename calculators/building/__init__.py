"""Dormitories of block-containers: the layout, one checker for any plan, and the sheets."""
