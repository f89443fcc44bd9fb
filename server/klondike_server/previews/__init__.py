"""What a pasted link shows."""
