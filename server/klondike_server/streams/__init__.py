"""Standings for a video stream, at an address that lets nobody join."""
