"""Reading points from a table.

`delimited`, `workbooks` or `datasets` finds the cells, `layout` the rows that are points, `columns` their
uses, and `reading` the points. `proposal` joins these steps. A doubt is never settled by a guess: the window
shows a preview, and a command prints the options to add.
"""
