description: Lays out and checks modular dormitories
tools: [design_building, audit_plan]
guard: strict
