"""The command line, and the tools behind it. The server imports none of this."""
