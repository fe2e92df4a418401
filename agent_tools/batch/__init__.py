"""Many calls from one file, answered in order on any executor, and resumed after an interruption."""
