"""Tunes the encoder on the examples. Only this needs PyTorch and scikit-learn."""
