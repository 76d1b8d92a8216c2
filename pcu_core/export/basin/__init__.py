"""Flagging many wells with one model."""
