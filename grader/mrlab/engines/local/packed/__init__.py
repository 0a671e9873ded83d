"""The shuffle again, on NumPy arrays, for jobs with very many different records.

It gives just the results of records.py, partition.py and sort.py; read those first.
"""
