"""Lending the memory to an assistant over MCP: `guest` decides what it gets, `server` serves it."""
