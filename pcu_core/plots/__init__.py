"""Plotly figures, as plain functions of results."""
