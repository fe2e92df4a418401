"""Limits on the size of input. Whatever is past one is refused before any work starts."""

MAX_JSON_BYTES = 2_000_000
MAX_JSON_DEPTH = 32
MAX_JSON_FIELDS = 200
MAX_FILE_BYTES = 50_000_000
MAX_REPLY_CHARS = 20_000
MAX_CITED_RESULTS = 50
MAX_BOUND_SPECS = 50

# On a server.
MAX_BODY_S = 60
MAX_CALL_S = 120
MAX_QUEUED_CALLS = 128
