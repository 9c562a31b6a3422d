"""The checks that move a run forward, on evidence the engine gathers itself."""
