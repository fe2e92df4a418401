"""Chess: Stockfish scores a move, and detectors name the tactics in its lines."""
