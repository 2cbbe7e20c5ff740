"""What one player may know, and states that fit it."""
