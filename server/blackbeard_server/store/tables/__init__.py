"""Tables, with their lists, wake-ups and followers."""
