description: A chess coach for children
tools: [review_game, analyze_move, play_move]
