"""What judges a model: its arguments and its words. Programs reach it through `agent_tools.Toolbox`."""

__all__: list[str] = []
