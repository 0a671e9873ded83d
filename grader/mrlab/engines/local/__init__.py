"""The embedded engine, one module per stage. To see how MapReduce works, read in this order:

engine     runs the map tasks, then the reduce tasks
split      cuts the input files into pieces, one for each map task
read       turns a split into records
map        runs the mapper, and spills what it writes
partition  picks each key's reducer
sort       orders the keys
combine    shrinks a sorted spill
merge      joins the sorted spills of all map tasks
reduce     runs the reducer
write      makes the part files
"""
