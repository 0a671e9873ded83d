"""Runs scripts that nobody trusts: an agent starts them as another user, behind a pipe.

`container` puts that agent in a container of its own. Where there is no Docker, root can start
it as a plain process (`remote.as_user`).
"""
