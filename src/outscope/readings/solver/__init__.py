"""The solver: all ways to put the pieces of a formula together, counted and ranked."""
