"""The card room: tables, seats, storage, HTTP and WebSocket. `static/` is the browser's part."""
