"""The messages of protocol version 1: the source of its schemas and its reference."""
