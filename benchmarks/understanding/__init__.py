"""How well the banker understands public data that it was never tuned on."""
