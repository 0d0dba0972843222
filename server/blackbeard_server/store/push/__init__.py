"""Players' devices, and the pushes that wait for them."""
