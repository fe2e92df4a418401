"""The calculators: request in, result out. Programs reach them through `agent_tools.Toolbox`."""

__all__: list[str] = []
