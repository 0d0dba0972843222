"""What an operator sees and mends in the console."""
