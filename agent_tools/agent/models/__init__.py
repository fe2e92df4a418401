"""Language models behind the loop's port: Chat Completions, OpenAI's Responses, and Anthropic."""

from agent_tools.agent.models.connection import connect
from agent_tools.agent.models.endpoint import ModelSettings

__all__ = ["ModelSettings", "connect"]
