"""Proofs that a person can follow: small steps, each from a few things that are in plain sight."""
