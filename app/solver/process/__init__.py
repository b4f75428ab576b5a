"""Running the solver in a child process, and the queue in front of it."""
