description: Keeps a family's bonus stars
tools: [add_points, read_points]
