"""The simulated bank, a service of its own."""
