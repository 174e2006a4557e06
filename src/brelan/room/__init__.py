"""The card room's server: tables, seats, storage, HTTP and WebSocket."""
