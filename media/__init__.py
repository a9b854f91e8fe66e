"""Sound and face: voice activity, recognition, speech and the face timeline."""
