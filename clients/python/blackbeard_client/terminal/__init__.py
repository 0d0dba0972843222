"""The terminal client behind `blackbeard play`. It is no part of the library's public surface.

A `str` given to Textual is markup, so whatever came from a person or a server goes as `Content`.
"""
