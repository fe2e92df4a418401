"""The sheets and schedules of a building, drawn from its plan."""
