"""Black-box benchmarks of spoken turns, against a real `banker demo`. docs/speed.md gives the method."""
