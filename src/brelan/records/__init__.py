"""Stored matches: the record format, its verification, proofs of fair dealing, and migrations."""
