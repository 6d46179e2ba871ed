"""The bundled example: an invented university, and a seeded term of its bills."""
