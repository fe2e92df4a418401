description: A chess coach for children
tools: [analyze_move]
