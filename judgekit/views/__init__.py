"""What a person sees. Plain results in."""
