"""The typing tool: a few questions that give a new respondent a segment."""
