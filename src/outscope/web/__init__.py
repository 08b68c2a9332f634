"""The two web pages and their JSON APIs. All of it needs the `web` extra."""
