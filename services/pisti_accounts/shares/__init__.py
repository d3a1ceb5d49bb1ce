"""Links to finished matches, and whom they name."""
