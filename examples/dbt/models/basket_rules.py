"""Mines the lines, which leaves the views in the schema `mined`, and keeps the rules as a table of the project."""

import toolkit


def model(dbt, session):
    result = toolkit.mine(dbt.ref("lines"), db=session, min_count=2, max_consequent=1)
    return result.rules
