description: Judges a folder by rules, in a flow, which hands it the tools for that folder
tools: []
