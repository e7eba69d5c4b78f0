"""Plain values that pass between the store, the solver, the pictures and the front ends."""
