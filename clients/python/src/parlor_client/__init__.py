"""A typed client for Parlor servers that reconnects and resumes."""

from . import wire
from .client import Client
from .errors import ParlorError
from .room import Room
from .wire import Update

__all__ = ["Client", "ParlorError", "Room", "Update", "wire"]
