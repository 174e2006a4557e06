"""The coach: hints, reviews, lessons and the meanings of calls, for the room and the terminal."""
