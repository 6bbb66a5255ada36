"""The corpus study's stored scores, and scoring a new method by their protocol."""
