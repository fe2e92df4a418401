"""Prompts that an operator has a profile answer at set times."""

from agent_tools.agent.schedule.jobs import Job, read_jobs
from agent_tools.agent.schedule.scheduler import Scheduler
from agent_tools.agent.schedule.timetable import RUNS, Timetable

__all__ = ["RUNS", "Job", "Scheduler", "Timetable", "read_jobs"]
