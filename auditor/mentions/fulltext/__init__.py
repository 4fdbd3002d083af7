"""Reads the body of a paper, where the section decides how a sentence is understood.

`sections` finds the availability statements, and `availability` reads their `clauses`. Other
sentences are read as an abstract's are, but must say whose the thing is. `links` gives the roles.
"""
