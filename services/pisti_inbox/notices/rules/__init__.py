"""What a notice holds, which event makes which, and which are kept."""
