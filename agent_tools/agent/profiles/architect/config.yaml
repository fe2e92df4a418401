description: Lays out and checks modular buildings
tools: [design_building, audit_plan]
guard: strict
