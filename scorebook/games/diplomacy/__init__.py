"""Diplomacy: its layouts, its checks, its board arrays and its scoring systems."""
