description: Reports on a chess player's progress over their games
tools: [track_progress, review_game]
guard: strict
