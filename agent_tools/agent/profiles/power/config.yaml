description: Sizes and verifies package substations
tools: [design_substation, calculate_faults]
guard: strict
