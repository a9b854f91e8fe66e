"""From text to audio, with the times of its words and mouth shapes."""
