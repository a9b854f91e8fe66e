"""The learned part of endpointing: how likely it is that a customer who pauses has finished."""
