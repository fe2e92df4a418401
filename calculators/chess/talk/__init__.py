"""Chess in conversation: what a person says, read with no model, and whether a model keeps to it."""
