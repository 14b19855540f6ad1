"""Speed and memory. Each part imports only what it measures, and runs in a process of its own."""
