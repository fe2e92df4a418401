description: A chess coach for children
tools:
  [review_game, analyze_move, explain_move, analyze_position, name_opening, play_move, take_back, resign, give_hint,
   set_puzzle, check_try, show_solution]
guard: strict
