"""The game behind `mswp play`: on a screen for people, and in lines for programs."""
