"""The agents: the meta manager, the six managers, and the worker that runs them on batches."""
