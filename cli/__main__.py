"""Lets the demo start its services with its own interpreter: `python -m cli`."""

from cli.main import main

main()
