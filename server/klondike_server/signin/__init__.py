"""Signing in with GitHub, Discord or an OpenID Connect provider."""
