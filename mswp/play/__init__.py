"""A game with a person or a program: dealing at the first click, chords and hints."""
