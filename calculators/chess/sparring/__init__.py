"""A sparring partner for children."""
