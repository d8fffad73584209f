"""What is displayed of a position or a result, apart from how any output draws it."""
