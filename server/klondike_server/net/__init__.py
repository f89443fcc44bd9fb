"""The network edge: WebSockets and plain HTTP on one port."""
